; Adds packed text to `phrase`. After the speakers' codes come the letters', and each of the rest
; stands for a pair of earlier codes. make_words.py sets FIRST_LETTER and LETTER_COUNT.

NUMBER_BLANK    = 0x25                  ; %
THING_BLANK     = 0x24                  ; $
PLACE_BLANK     = 0x40                  ; @

        .area   _CODE

_phrase_add::
        ld      a, (hl)
        cp      #FIRST_LETTER
        ex      de, hl
        ret     c
        push    de
        call    add_code
        pop     hl
        inc     hl
        jr      _phrase_add

add_pair:
        ld      e, a
        ld      hl, #word_pairs
        add     hl, de
        add     hl, de
        ld      a, (hl)
        push    hl
        call    add_code
        pop     hl
        inc     hl
        ld      a, (hl)
add_code:
        sub     #FIRST_LETTER
        ld      e, a
        ld      d, #0
        sub     #LETTER_COUNT
        jr      nc, add_pair
        ld      hl, #word_letters
        add     hl, de
        ld      a, (hl)
        .irp    blank, NUMBER_BLANK, THING_BLANK, PLACE_BLANK
        cp      #blank
        jp      z, _phrase_fill_blank
        .endm
_phrase_add_char::
        ld      hl, #_phrase_length
        ld      e, (hl)
        inc     (hl)
        ld      d, #0
        ld      hl, #_phrase
        add     hl, de
        ld      (hl), a
        inc     hl
        ld      (hl), d
        ret
