/* A game that aborts on a panic never unwinds, and these tables are a tenth of its file. */
SECTIONS { /DISCARD/ : { *(.eh_frame) *(.gcc_except_table .gcc_except_table.*) } } INSERT AFTER .text;
