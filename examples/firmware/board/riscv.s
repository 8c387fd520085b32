/* Reset, faults and semihosting on RV32. */

    .option arch, +zicsr

    .section .boot, "ax"
    .global board_reset
board_reset:
    la sp, board_stack_top
    la t0, trap
    csrw mtvec, t0
    j board_run

    .balign 4
trap:
    la sp, board_stack_top
    j board_fault

    /* A debugger knows a semihosting call by these three instructions, uncompressed and on one page. */
    .balign 16
    .option norvc
    .global board_semihost
board_semihost:
    slli zero, zero, 0x1f
    ebreak
    srai zero, zero, 7
    ret
