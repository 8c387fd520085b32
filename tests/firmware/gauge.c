/* Measures calls on the MPS2 board. Each line is a function, bytes of stack, instructions and the case's address. */

#include "gauge.h"

#include "../../examples/firmware/board/board.h"
#include "../c/cases.h"

#define PAINT 0x5AFEC0DE
#define PAINTED_WORDS 2560

/* The timer counts down at 25 MHz, and under `-icount shift=0` an instruction takes 1 ns. */
#define TIMER_CONTROL (*(volatile uint32_t *)0x40000000)
#define TIMER_VALUE (*(volatile uint32_t *)0x40000004)
#define TIMER_RELOAD (*(volatile uint32_t *)0x40000008)
#define INSTRUCTIONS_PER_TICK 40

gauge gauge_start(const char *function, const uint32_t *stack) {
    const uint32_t *own_frame;
    __asm__ volatile("mov %0, sp" : "=r"(own_frame));
    for (volatile uint32_t *word = (uint32_t *)stack - PAINTED_WORDS; word != own_frame; word++) *word = PAINT;
    TIMER_RELOAD = UINT32_MAX;
    TIMER_CONTROL = 1;
    return (gauge){function, stack, TIMER_VALUE};
}

static void print_column(uint64_t number) {
    board_print("\t");
    board_print_number(number);
}

void gauge_stop(const gauge *started) {
    uint32_t ticks = started->ticks - TIMER_VALUE;
    const uint32_t *deepest = started->stack - PAINTED_WORDS;
    CHECK(*deepest == PAINT);
    while (*deepest == PAINT) deepest++;
    board_print(started->function);
    print_column((uintptr_t)started->stack - (uintptr_t)deepest);
    print_column((uint64_t)ticks * INSTRUCTIONS_PER_TICK);
    print_column((uintptr_t)current_case.at);
    board_print("\n");
}
