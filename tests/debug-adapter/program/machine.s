; Interrupts, the paging that sdcc's banked calls ask for, and a greeting through the ROM.

VECTORS         = 0xBE00
INTERRUPT_JUMP  = 0xBDBD

        .area   _CODE

set_up::
        ld      a, #2
        call    0x1601
        ld      a, #'!
        rst     0x10
        ld      hl, #VECTORS
        ld      de, #VECTORS + 1
        ld      bc, #256
        ld      (hl), #>INTERRUPT_JUMP
        ldir
        ld      a, #0xC3
        ld      (INTERRUPT_JUMP), a
        ld      hl, #_on_interrupt
        ld      (INTERRUPT_JUMP + 1), hl
        ld      a, #>VECTORS
        ld      i, a
        im      2
        ret

get_bank::
        ld      a, (bank)
        ret

set_bank::
        push    bc
        ld      (bank), a
        or      #0x10
        ld      bc, #0x7FFD
        out     (c), a
        pop     bc
        ret

        .area   _DATA
bank:   .ds     1
