/* Runs each hook on a stack of its own, so that the gauge sees only the library's share. Link with --wrap for each. */

    .syntax unified
    .thumb

    .bss
    .balign 8
    .space 16384
hook_stack_top:

    .text
.irp hook, kry_hook_sha256, kry_hook_ed25519, kry_hook_p256
    .global __wrap_\hook
    .thumb_func
__wrap_\hook:
    /* No hook has more than four arguments, so they are all in registers. */
    ldr ip, =hook_stack_top - 8
    str sp, [ip]
    str lr, [ip, #4]
    mov sp, ip
    bl __real_\hook
    pop {ip, lr}
    mov sp, ip
    bx lr
.endr
