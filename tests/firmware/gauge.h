/* Included ahead of the suites, it makes every call into the library print its stack and its instructions. */

#ifndef GAUGE_H
#define GAUGE_H

#include <kryverify.h>

typedef struct {
    const char *function;
    const uint32_t *stack;
    uint32_t ticks;
} gauge;

gauge gauge_start(const char *function, const uint32_t *stack);
void gauge_stop(const gauge *started);

/* The Makefile defines each kry_ function as GAUGED(itself, its arguments). */
#define GAUGED(function, ...)                                                              \
    __extension__({                                                                        \
        const uint32_t *stack_;                                                            \
        __asm__ volatile("mov %0, sp" : "=r"(stack_));                                     \
        __attribute__((cleanup(gauge_stop))) gauge gauge_ = gauge_start(#function, stack_); \
        function(__VA_ARGS__);                                                             \
    })

#endif
