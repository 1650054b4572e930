/* Code and constants from `code_start`, and RAM from 0x20000000. No start-up code sets the RAM. */
SECTIONS {
    .text code_start : { *(.text .text.*) }
    .rodata : { *(.rodata .rodata.*) }
    .data 0x20000000 : { *(.data .data.* .bss .bss.*) }
    /DISCARD/ : { *(.ARM.exidx .ARM.exidx.* .comment) }
}
ASSERT(SIZEOF(.data) == 0, "Static data would need start-up code.")
