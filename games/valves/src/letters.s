; Whole cells of text, in a quarter of the time that the runtime takes.

        .include "layout.inc"

        .area   _CODE

; Each draws the string at DE from the byte at HL.
_letters_on_screen::
        ld      bc, #256
        jr      letters
_letters_on_backdrop::
        ld      bc, #COLUMNS
letters:
        ld      a, (de)
        sub     #0x20
        ret     c
        inc     de
        push    de
        push    hl
        ld      l, a
        ld      h, #0
        add     hl, hl
        add     hl, hl
        add     hl, hl
        ld      de, #_font
        add     hl, de
        ex      de, hl
        pop     hl
        push    hl
        .rept   8
        ld      a, (de)
        ld      (hl), a
        inc     de
        add     hl, bc
        .endm
        pop     hl
        pop     de
        inc     hl
        jr      letters
