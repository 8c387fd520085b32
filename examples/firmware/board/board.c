#include "board.h"

/* Semihosting, by which QEMU prints and exits for the program. */
#define SYS_WRITE0 0x04
#define SYS_EXIT 0x18
#define APPLICATION_EXIT 0x20026
#define RUN_TIME_ERROR 0x20023

int main(void);

void board_run(void) {
    extern uint8_t board_bss[], board_bss_len[];
    memset(board_bss, 0, (size_t)board_bss_len);
    board_exit(main() == 0);
}

/* A panic in the library would arrive here. */
void board_fault(void) {
    board_print("fault\n");
    board_exit(false);
}

void board_exit(bool passed) {
    for (;;) board_semihost(SYS_EXIT, passed ? APPLICATION_EXIT : RUN_TIME_ERROR);
}

void board_print(const char *text) { board_semihost(SYS_WRITE0, (uintptr_t)text); }

void board_print_number(uint64_t number) {
    char digits[21] = "", *first = &digits[20];
    do {
        *--first = (char)('0' + number % 10);
    } while (number /= 10);
    board_print(first);
}

void *memcpy(void *to, const void *from, size_t len) {
    /* cppcheck-suppress useStandardLibrary */
    for (size_t i = 0; i < len; i++) ((uint8_t *)to)[i] = ((const uint8_t *)from)[i];
    return to;
}

void *memset(void *to, int byte, size_t len) {
    for (size_t i = 0; i < len; i++) ((uint8_t *)to)[i] = (uint8_t)byte;
    return to;
}
