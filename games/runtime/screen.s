; Screen addresses. A line's number is spread over its address as 010t tlll rrrc cccc: the third
; of the screen, the line in the cell, the row in the third, and the column.

PIXELS_START    = 0x4000
PIXEL_BYTES     = 6144
ATTRIBUTES      = 0x5800
CELLS           = 768
ULA             = 0xFE

        .area   _CODE

_screen_border::
        ld      (border_colour), a
        out     (ULA), a
        ret

; The attributes go first, which hides most of the wipe.
_screen_clear::
        ld      hl, #ATTRIBUTES
        ld      bc, #CELLS - 1
        call    1$
        xor     a
        ld      hl, #PIXELS_START
        ld      bc, #PIXEL_BYTES - 1
1$:     ld      (hl), a
        ld      d, h
        ld      e, #1
        ldir
        ret

; x in A and y in L give DE. Keeps BC and HL.
_screen_address::
        rrca
        rrca
        rrca
        and     #0x1F
        ld      e, a
        ld      a, l
        rlca
        rlca
        and     #0xE0
        or      e
        ld      e, a
        ld      a, l
        rra
        scf
        rra
        or      a
        rra
        xor     l
        and     #0xF8
        xor     l
        ld      d, a
        ret

_screen_below::
        ex      de, hl
; Moves DE down a line. Changes only A besides.
line_below::
        inc     d
        ld      a, d
        and     #7
        ret     nz
        ld      a, e
        add     a, #32
        ld      e, a
        ret     c
        ld      a, d
        sub     #8
        ld      d, a
        ret

_screen_attribute::
        sla     l
        sla     l
        sla     l
        ld      h, #ATTRIBUTES >> 10
        add     hl, hl
        add     hl, hl
        or      l
        ld      e, a
        ld      d, h
        ret

        .area   _DATA
border_colour::                         ; shares a port with the speaker
        .ds     1
