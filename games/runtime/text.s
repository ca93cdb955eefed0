; Draws one character, at any pixel across.

SCREEN_ROWS     = 24
WHITE           = 7

        .area   _CODE

_text_at::
        ld      b, a
        ld      a, l
        ld      (_text_row), a
        ld      hl, #_text_cell_width
        xor     a
        inc     b
        sub     (hl)
1$:     add     a, (hl)
        djnz    1$
        ld      (_text_x), a
        ret

_text_char::
        sub     #0x20
        ld      l, a
        ld      h, #0
        add     hl, hl
        add     hl, hl
        add     hl, hl
        ld      de, #_font
        add     hl, de
        ld      (glyph), hl

        ld      a, (_text_row)
        cp      #SCREEN_ROWS
        ret     nc
        add     a, a
        add     a, a
        add     a, a
        ld      l, a
        ld      a, (_text_x)
        ld      c, a
        ld      a, (_text_cell_width)
        ld      b, a
        add     a, c
        jr      nc, 1$
        ret     nz                      ; the cell would cross the right edge
        dec     a                       ; it ends at the edge, and so no more will fit
1$:     ld      (_text_x), a
        ld      a, c
        call    _screen_address

        xor     a                       ; the cell's pixels, from the left of a byte
2$:     scf
        rra
        djnz    2$
        ld      b, a
        ld      a, c
        and     #7
        ld      (shift), a
        ld      a, b
        call    shifted
        ld      b, h
        ld      c, l

        push    de
3$:     ld      hl, (glyph)
        ld      a, (hl)
        inc     hl
        ld      (glyph), hl
        call    shifted
        ld      a, (de)
        xor     h
        and     b
        ex      de, hl
        xor     (hl)
        ld      (hl), a
        inc     l
        ld      a, (hl)
        xor     e
        and     c
        xor     (hl)
        ld      (hl), a
        dec     l
        ex      de, hl
        inc     d
        ld      a, d
        and     #7
        jr      nz, 3$
        pop     hl

        ld      a, h                    ; from the top line to the attribute
        rrca
        rrca
        rrca
        or      #0x50
        ld      h, a
        ld      a, (_text_attribute)
        or      a
        ret     z
        ld      (hl), a
        inc     c
        dec     c
        ret     z
        inc     l
        ld      (hl), a
        ret

; Moves A right by `shift` pixels, into HL.
shifted:
        ld      h, a
        ld      l, #0
        ld      a, (shift)
        or      a
        ret     z
1$:     srl     h
        rr      l
        dec     a
        jr      nz, 1$
        ret

        .area   _DATA
_text_x::
        .ds     1
_text_row::
        .ds     1
glyph:
        .ds     2
shift:
        .ds     1

        .area   _INITIALIZED
_text_cell_width::
        .ds     1
_text_attribute::
        .ds     1
        .area   _INITIALIZER
        .db     8, WHITE
