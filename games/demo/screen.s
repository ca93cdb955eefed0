; Addresses on the screen, pictures and text.

        .include "demo.inc"

FONT_SHEETS     = 12

        .area   CODE

; Blacks out the screen, and fills `font` and `sky_lines`.
prepare_screen::
        xor     a
        out     (ULA), a
        ld      hl, #ATTRIBUTES + 767   ; backwards, so that the colours go first
        ld      de, #ATTRIBUTES + 766
        ld      bc, #6911
        ld      (hl), a
        lddr

        ld      hl, #font - 8 * 32      ; where tools look for the font
        ld      (CHARS), hl
        ld      hl, #font_sheets
        ld      de, #font
        ld      a, #FONT_SHEETS
1$:     push    af
        call    unpack_sheet
        pop     af
        dec     a
        jr      nz, 1$

; `sky_lines` is a page of each line's low address byte, then a page of the high bytes.
; Lines outside the sky lead to `off_screen`, which clips whatever is drawn there.
        ld      de, #sky_lines
2$:     ld      hl, #off_screen
        ld      a, e
        cp      #SKY_BOTTOM
        call    c, line_address
        ex      de, hl
        ld      (hl), e
        inc     h
        ld      (hl), d
        dec     h
        ex      de, hl
        inc     e
        jr      nz, 2$
        ret

; Turns the eight cells drawn side by side at HL into eight bytes each at DE, and moves both on.
unpack_sheet::
        ld      c, #8
1$:     push    hl
        ld      b, #8
2$:     ld      a, (hl)
        ld      (de), a
        inc     de
        push    de
        ld      de, #8
        add     hl, de
        pop     de
        djnz    2$
        pop     hl
        inc     hl
        dec     c
        jr      nz, 1$
        ld      c, #64 - 8
        add     hl, bc
        ret

; Returns in HL the address of line A. Its bits go from `ttrr rlll` to `010t tlll rrr0 0000`.
line_address::
        ld      l, a
        and     #0xC0
        rrca
        rrca
        rrca
        xor     l
        and     #0xF8
        xor     l
        or      #>SCREEN
        ld      h, a
        ld      a, l
        add     a, a
        add     a, a
        and     #0xE0
        ld      l, a
        ret

; Returns in HL the address of column C on line B.
byte_address::
        ld      a, b
        call    line_address
        add     a, c
        ld      l, a
        ret

; Turns the screen address in HL into that of its cell's attribute. Corrupts A.
attribute_address::
        ld      a, h
        rrca
        rrca
        rrca
        and     #3
        or      #>ATTRIBUTES
        ld      h, a
        ret

; Draws the picture at DE in attribute A, with its top left at column C of line B.
draw_picture::
        ld      (picture_colour), a
        ld      a, (de)
        ld      (picture_width), a
        inc     de
        ld      a, (de)
        inc     de
        add     a, a
        add     a, a
        add     a, a
1$:     push    af
        push    bc
        call    byte_address
        push    hl
        ex      de, hl
        ld      bc, (picture_width)
        ldir
        ex      de, hl
        pop     hl
        call    attribute_address
        ld      a, (picture_width)
        ld      b, a
        ld      a, (picture_colour)
2$:     ld      (hl), a
        inc     l
        djnz    2$
        pop     bc
        inc     b
        pop     af
        dec     a
        jr      nz, 1$
        ret

; Prints the text at DE, up to a zero, from column C of line B. A byte with bit 7 set gives the
; attribute of what follows it.
print_text::
        call    byte_address
1$:     ld      a, (de)
        inc     de
        or      a
        ret     z
        jp      p, 2$
        and     #0x7F
        ld      c, a
        jr      1$
2$:     push    de
        push    hl
        call    print_character
        pop     hl
        push    hl
        call    attribute_address
        ld      (hl), c
        pop     hl
        inc     l
        pop     de
        jr      1$

; Prints character A in the cell at HL, and moves HL to the next cell. Corrupts AF, B and DE.
print_character::
        ld      b, h
        ex      de, hl
        add     a, a
        ld      l, a
        ld      h, #0
        add     hl, hl
        add     hl, hl
        ld      a, h
        add     a, #>(font - 8 * 32)
        ld      h, a
        .rept   8
        ld      a, (hl)
        ld      (de), a
        inc     l
        inc     d
        .endm
        ex      de, hl
        ld      h, b
        inc     l
        ret

picture_width:  .dw     0
picture_colour: .db     0
