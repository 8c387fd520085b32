/* Arm's MPS2 board with the AN386 image: a Cortex-M4 with an FPU. */
MEMORY {
    FLASH : ORIGIN = 0x00000000, LENGTH = 4M
    RAM : ORIGIN = 0x20000000, LENGTH = 4M
    FILES : ORIGIN = 0x21000000, LENGTH = 16M
}
