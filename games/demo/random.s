; Random numbers. Only `place_star` draws one, so a seed fixes where the stars will appear.

        .area   CODE

; Sets `seed` to 773 times itself plus 13,849, and returns its high byte in A. Any seed will do:
; the sequence passes through all 65,536. Corrupts F, DE and HL.
random::
        ld      hl, (seed)
        ld      d, h
        ld      e, l
        add     hl, hl
        add     hl, hl
        add     hl, de                  ; 5 times
        ld      a, e
        add     a, a
        add     a, e
        add     a, h
        ld      h, a                    ; and 3 * 256 times
        ld      de, #13849
        add     hl, de
        ld      (seed), hl
        ld      a, h
        ret

seed::  .dw     1982
