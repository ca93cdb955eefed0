; Rough distances over the ground from `eye`, in pages of 256 feet: the longer way plus half the
; shorter.

X_PAGE          = 1
Z_PAGE          = 5
PLACE_SIZE      = 12

        .area   _FAST

; From the page in A across and the page in L up, into A. Changes only C besides.
_pages_to::
        ld      c, a
        ld      a, (_eye + X_PAGE)
        sub     c
        jp      p, 1$
        neg
1$:     ld      c, a
        ld      a, (_eye + Z_PAGE)
        sub     l
        jp      p, 2$
        neg
2$:     cp      c
        jr      c, 3$
        srl     c
        add     a, c
        ret
3$:     srl     a
        add     a, c
        ret

; The first Place from HL on that is within its own sight, into DE. One that is seen from 255 pages
; ends the search.
_next_in_sight::
        ld      de, #PLACE_SIZE - 2
1$:     ld      a, (hl)
        inc     hl
        ld      b, l
        ld      l, (hl)
        call    _pages_to
        ld      l, b
        inc     hl
        cp      (hl)
        jr      c, 2$
        add     hl, de
        jp      1$
2$:     dec     hl
        dec     hl
        ex      de, hl
        ret
