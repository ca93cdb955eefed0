; Quick marks straight onto the screen, for the instruments.

SPACE           = 0x20
NOUGHT          = 0x30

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
        ld      bc, #_font - 8 * SPACE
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

; The number is in HL. A' is what to write for a nought.
        .macro  DIGITS_FROM first
        ld      a, #SPACE
        ex      af, af'
        jr      first
        .endm

_put_5_digits::
        DIGITS_FROM ten_thousands
_put_4_digits::
        DIGITS_FROM thousands
_put_3_digits::
        DIGITS_FROM hundreds
_put_2_digits::
        DIGITS_FROM tens

ten_thousands:
        ld      bc, #-10000
        call    put_digit
thousands:
        ld      bc, #-1000
        call    put_digit
hundreds:
        ld      bc, #-100
        call    put_digit
tens:
        ld      bc, #-10
        call    put_digit
        ld      a, l
        add     a, #NOUGHT
        jp      _put_character

put_digit:
        ld      a, #NOUGHT - 1
1$:     inc     a
        add     hl, bc
        jr      c, 1$
        sbc     hl, bc
        ld      c, a
        ex      af, af'
        ld      b, a
        ld      a, c
        cp      #NOUGHT
        ld      a, b
        jr      z, 2$
        ld      b, c
        ld      a, #NOUGHT
2$:     ex      af, af'
        ld      a, b
        push    hl
        call    _put_character
        pop     hl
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
