/* Arm's MPS2 board with the AN505 image: a Cortex-M33 with an FPU. It starts in the secure state, and stays there. */
MEMORY {
    FLASH : ORIGIN = 0x10000000, LENGTH = 4M
    RAM : ORIGIN = 0x38000000, LENGTH = 4M
    FILES : ORIGIN = 0x80000000, LENGTH = 16M
}
STACK_BYTES = 256K;
