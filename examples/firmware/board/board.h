/* What a vendor's SDK would give: start-up, a console and files in flash, for the boards that QEMU emulates. */

#ifndef BOARD_H
#define BOARD_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Puts a file in flash as `name` and `name_len`. */
#define BOARD_FILE(name, path)                                                                           \
    __asm__(".pushsection .files." #name ", \"a\"\n" #name ": .incbin \"" path "\"\n"                    \
            "1: .balign 4\n" #name "_len: .word 1b - " #name "\n.popsection");                           \
    extern const uint8_t name[];                                                                         \
    extern const size_t name##_len

void board_print(const char *text);
void board_print_number(uint64_t number);
__attribute__((noreturn)) void board_exit(bool passed);

/* The C compiler expects these two. The library has its own. */
void *memcpy(void *to, const void *from, size_t len);
void *memset(void *to, int byte, size_t len);

/* Between board.c and the processor's file. */
__attribute__((noreturn)) void board_run(void);
__attribute__((noreturn)) void board_fault(void);
void board_semihost(uintptr_t operation, uintptr_t argument);

#endif
