/* Reset, faults and semihosting on a Cortex-M. */

    .syntax unified
    .thumb

    .section .boot, "ax"
    .word board_stack_top, board_reset, board_fault, board_fault

    .global board_reset
    .thumb_func
board_reset:
.ifdef HAS_FPU
    ldr r0, =0xE000ED88 /* CPACR: turns the FPU on. */
    ldr r1, =0x00F00000
    str r1, [r0]
    isb
.endif
    bl board_run

    .global board_semihost
    .thumb_func
board_semihost:
    bkpt 0xAB
    bx lr
