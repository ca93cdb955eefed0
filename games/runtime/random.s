; The xorshift generator with shifts of 7, 9 and 8.

        .area   _CODE

_random_start::
        ; Adding between the rounds breaks the generator's linearity.
        ld      b, #4
1$:     ld      de, #0x9E37
        add     hl, de
        call    advance
        djnz    1$
        ld      a, h
        or      l
        ret     nz
        inc     l
        ld      (_random_seed), hl
        ret

; Both results at once: the word in DE and the byte in A.
_random_word::
_random_byte::
        ld      hl, (_random_seed)
        call    advance
        ex      de, hl
        ret

advance:
        ld      a, h                    ; x ^= x << 7, its high byte
        rra
        ld      a, l
        rra
        xor     h
        ld      h, a
        ld      a, l                    ; its low byte, and x ^= x >> 9
        rra
        ld      a, h
        rra
        xor     l
        ld      l, a
        xor     h                       ; x ^= x << 8
        ld      h, a
        ld      (_random_seed), hl
        ret

; Draws as many bits as the limit needs until they fall below it.
_random_below::
        ld      c, a
        dec     a
        ret     z
        ld      b, #0
1$:     scf
        rl      b
        srl     a
        jr      nz, 1$
2$:     call    _random_byte
        and     b
        cp      c
        jr      nc, 2$
        ret
