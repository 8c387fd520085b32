/* The layout on every board. Its own script, which comes first, names the regions and sizes the stack. */

ENTRY(board_reset)

SECTIONS {
    .text : { KEEP(*(.boot)) *(.text .text.* .rodata .rodata.* .srodata .srodata.*) } > FLASH
    .files : { *(.files.*) } > FILES

    /* At the bottom of RAM, so that an overflow faults. */
    .stack (NOLOAD) : { . += STACK_BYTES; board_stack_top = .; } > RAM
    .bss (NOLOAD) : { board_bss = .; *(.bss .bss.* .sbss .sbss.*) } > RAM
    board_bss_len = SIZEOF(.bss);
    .data : { *(.data .data.* .sdata .sdata.*) } > RAM

    /DISCARD/ : { *(.ARM.exidx .ARM.exidx.* .ARM.extab .ARM.extab.* .eh_frame) }
}

ASSERT(SIZEOF(.data) == 0, "start-up copies no initialised variables")
