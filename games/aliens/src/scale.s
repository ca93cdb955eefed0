; Fractions of 16384. These use only the main registers, so the interrupt may call them.

        .include "view.inc"
        .area   _FAST

        .macro  PRODUCT_BITS count
        .rept   count
        rra
        jr      nc, . + 3
        add     hl, de
        srl     h
        rr      l
        .endm
        .endm

; HL * DE / 16384, rounded, into DE. DE is from -16383 to 16383.
_scale::
        ld      a, h
        xor     d
        ld      b, a
        bit     7, h
        jr      z, 1$
        NEGATE  h, l
1$:     bit     7, d
        jr      z, 2$
        NEGATE  d, e
2$:     ld      a, e
        ld      c, d
        ex      de, hl
        ld      hl, #0
        PRODUCT_BITS 8
        ld      a, c
        PRODUCT_BITS 6
        jr      nc, 3$
        inc     hl
3$:     ex      de, hl
        bit     7, b
        ret     z
        NEGATE  d, e
        ret

; The next bits of HL / DE, shifted into A, which must hold ones.
        .macro  QUOTIENT_BITS count
        .rept   count
        add     hl, hl
        sbc     hl, de
        jr      nc, . + 3
        add     hl, de
        rla
        .endm
        cpl
        .endm

; 16384 * HL / DE into DE, for HL from 0 to DE, which is below 32768.
_fraction::
        ld      a, #0xFF
        QUOTIENT_BITS 6
        ld      b, a
        QUOTIENT_BITS 8
        ld      d, b
        ld      e, a
        ret
