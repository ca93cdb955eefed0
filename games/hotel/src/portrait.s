; Copies a portrait of 32 pixels by 32 from HL to the screen at DE.

        .area   _CODE

_show_portrait::
        ld      bc, #4 * 32
1$:     push    de
        .rept   4
        ldi
        .endm
        pop     de
        ret     po
        call    line_below
        jr      1$
