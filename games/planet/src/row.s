; Four glyphs of six pixels fill three bytes: aaaaaabb bbbbcccc ccdddddd.
; Throughout, HL is the top of a cell on the screen and BC is the rest of the text.

COLUMN_BITS     = 0x1F
LINES           = 8

        .area   _FAST

; A glyph that is turned left until `left_bits` end one byte and the rest begin the next.
        .macro  STRADDLE turns, left_bits
        call    next_glyph
        push    bc
        ld      b, h
        .rept   LINES
        ld      a, (de)
        inc     de
        .rept   turns
        rlca
        .endm
        ld      c, a
        and     #left_bits
        or      (hl)
        ld      (hl), a
        inc     l
        ld      a, c
        and     #0xFF - left_bits
        ld      (hl), a
        dec     l
        inc     h
        .endm
        ld      h, b
        inc     l
        pop     bc
        .endm

_row_draw::
        ld      b, d
        ld      c, e
        add     a, a
        add     a, a
        add     a, a
        ld      l, a
        xor     a
        call    _screen_address
        ex      de, hl

four_glyphs:
        ld      a, (bc)
        or      a
        jp      z, blank_the_rest

        call    next_glyph
        push    hl
        .rept   LINES
        ld      a, (de)
        inc     de
        ld      (hl), a
        inc     h
        .endm
        pop     hl

        STRADDLE 2, 0x03
        ld      a, l                    ; the last two columns end in the row's last byte
        cpl
        and     #COLUMN_BITS
        ret     z
        STRADDLE 4, 0x0F

        call    next_glyph
        push    hl
        .rept   LINES
        ld      a, (de)
        inc     de
        rrca
        rrca
        or      (hl)
        ld      (hl), a
        inc     h
        .endm
        pop     hl
        inc     l
        jp      four_glyphs

blank_the_rest:
        ld      b, h
1$:     xor     a
        .rept   LINES
        ld      (hl), a
        inc     h
        .endm
        ld      h, b
        inc     l
        ld      a, l
        and     #COLUMN_BITS
        jr      nz, 1$
        ret

; Points DE at the next character's glyph, or at the space's once the text has ended.
next_glyph:
        ld      de, #_font
        ld      a, (bc)
        sub     #0x20
        ret     c
        inc     bc
        push    hl
        add     a, a
        ld      l, a
        ld      h, #0
        add     hl, hl
        add     hl, hl
        add     hl, de
        ex      de, hl
        pop     hl
        ret
