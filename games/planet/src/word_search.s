; `word_is_in`, of words.h, where the parser spends its time.

FIRST_LETTER    = 0x41
CAPITALS        = 0xDF
SPACE           = 0x20

        .area   _CODE

; The typed word is at HL and the name at DE.
_word_is_in::
        ld      b, h
        ld      c, l
1$:     ld      h, b
        ld      l, c
        ld      a, (de)
        cp      #FIRST_LETTER
        jr      c, 4$
2$:     and     #CAPITALS
        cp      (hl)
        jr      nz, 3$
        inc     hl
        inc     de
        ld      a, (de)
        cp      #FIRST_LETTER
        jr      nc, 2$
        ld      a, (hl)
        cp      #SPACE + 1
        ld      a, #1
        ret     c
        ld      a, (de)
        jr      4$

3$:     inc     de                      ; to the end of the name's word
        ld      a, (de)
        cp      #FIRST_LETTER
        jr      nc, 3$
4$:     inc     de
        or      a
        jr      nz, 1$
        ret
