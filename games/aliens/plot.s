; Quick marks straight onto the screen, for the instruments.

; A Needle.
NEEDLE_X        = 0
NEEDLE_Y        = 1
NEEDLE_ACROSS   = 2
NEEDLE_DOWN     = 4
NEEDLE_LENGTH   = 6

        .area   _FAST

; Writes the character in A to the cell at DE. Returns the next cell.
_put_character::
        ld      l, a
        ld      h, #0
        add     hl, hl
        add     hl, hl
        add     hl, hl
        ld      bc, #_font - 8 * 0x20
        add     hl, bc
        ld      b, d
        .rept   8
        ld      a, (hl)
        ld      (de), a
        inc     hl
        inc     d
        .endm
        ld      d, b
        inc     e
        ret

_flip_needle::
        push    hl
        pop     iy
        ld      a, NEEDLE_LENGTH (iy)
        or      a
        ret     z
        ld      h, NEEDLE_X (iy)
        ld      l, #0x80
        ld      c, NEEDLE_ACROSS (iy)
        ld      b, NEEDLE_ACROSS + 1 (iy)
        exx
        ld      h, NEEDLE_Y (iy)
        ld      l, #0x80
        ld      c, NEEDLE_DOWN (iy)
        ld      b, NEEDLE_DOWN + 1 (iy)
1$:     ex      af, af'
        ld      a, h
        add     hl, bc
        exx
        push    hl
        ld      l, a
        ld      a, h
        call    _screen_address
        ld      a, h
        and     #7
        add     a, #<pixel_bits
        ld      l, a
        adc     a, #>pixel_bits
        sub     l
        ld      h, a
        ld      a, (de)
        xor     (hl)
        ld      (de), a
        pop     hl
        add     hl, bc
        exx
        ex      af, af'
        dec     a
        jr      nz, 1$
        ret

pixel_bits:
        .db     0x80, 0x40, 0x20, 0x10, 0x08, 0x04, 0x02, 0x01
