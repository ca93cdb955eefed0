; Pictures that go straight to the screen: see pictures.h.

        .include "layout.inc"

HEADING_TOP     = 0x47                  ; bright white
HEADING_BOTTOM  = 0x45                  ; bright cyan

        .area   _CODE

_picture_sprite::
        ld      a, (hl)
        ld      (2$ + 1), a
        inc     hl
        ld      c, (hl)
        inc     hl
1$:     push    de
2$:     ld      b, #0
3$:     ld      a, (de)
        cpl
        and     (hl)                    ; the pixels that are not ink
        cpl
        ld      (de), a
        inc     hl
        inc     hl
        inc     de
        djnz    3$
        pop     de
        call    line_below
        dec     c
        jr      nz, 1$
        ret

_picture_heading::
        push    de
        push    af
        ld      l, a
        xor     a
        call    _screen_attribute
        ld      a, #HEADING_TOP
        call    colour_row
        ld      a, #HEADING_BOTTOM
        call    colour_row
        pop     af
        pop     hl
        push    hl
        add     a, a
        add     a, a
        add     a, a
        ld      c, a
        ld      b, #COLUMNS * 4 + 8     ; half a letter to the left for each, and for the end
1$:     ld      a, b
        sub     #8
        ld      b, a
        ld      a, (hl)
        inc     hl
        or      a
        jr      nz, 1$
        ld      a, b
        ld      l, c
        call    _screen_address
        pop     hl
2$:     ld      a, (hl)
        sub     #0x20
        ret     c
        inc     hl
        push    hl
        push    de
        call    draw_large_letter
        pop     de
        pop     hl
        inc     e
        inc     e
        jr      2$

colour_row:
        ld      b, #COLUMNS
1$:     ld      (de), a
        inc     de
        djnz    1$
        ret

; Draws glyph A from the byte at DE, with each pixel twice across and twice down.
draw_large_letter:
        ld      l, a
        ld      h, #0
        add     hl, hl
        add     hl, hl
        add     hl, hl
        ld      bc, #_font
        add     hl, bc
        ld      b, #16
1$:     ld      c, (hl)
        call    double_four
        inc     e
        call    double_four
        dec     e
        call    line_below
        bit     0, b
        jr      z, 2$
        inc     hl
2$:     djnz    1$
        ret

; Rotates four pixels from the top of C, and stores each twice at DE.
double_four:
        push    bc
        ld      b, #4
1$:     rlc     c
        rla
        rrc     c
        rlc     c
        rla
        djnz    1$
        ld      (de), a
        ld      a, c
        pop     bc
        ld      c, a
        ret
