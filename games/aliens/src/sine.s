; Sines in 1024 steps to the turn, from a table of the first quarter.

        .include "view.inc"
        .area   _FAST

_cosine::
        ld      a, h
        add     a, #0x40
        ld      h, a
_sine::
        ld      de, #32                 ; half a step
        add     hl, de
        ld      b, h
        xor     a
        add     hl, hl
        add     hl, hl
        ld      e, h
        jr      nc, 1$
        sub     e                       ; the second quarter mirrors the first
        ld      e, a
        jr      nz, 1$
        inc     d
1$:     ld      hl, #_quarter_sine
        add     hl, de
        add     hl, de
        ld      e, (hl)
        inc     hl
        ld      d, (hl)
        bit     7, b
        ret     z
        NEGATE  d, e
        ret
