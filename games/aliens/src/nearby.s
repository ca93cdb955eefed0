; Rough distances over the ground from `eye`, in pages of 256 feet: the longer way plus half the
; shorter.

X_PAGE          = 1
Z_PAGE          = 5
PLACE_SIZE      = 12

        .area   _FAST

; To the Place at HL, into A.
_pages_to_place::
        ld      a, (hl)
        inc     hl
        ld      l, (hl)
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
add_pages_up:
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
        ld      a, (_eye + X_PAGE)
        ld      b, a
        ld      de, #PLACE_SIZE - 2
        jr      2$
1$:     add     hl, de
2$:     ld      a, b
        sub     (hl)
        jp      p, 3$
        neg
3$:     inc     hl
        inc     hl
        cp      (hl)                    ; most are too far across alone
        jr      nc, 1$
        ld      c, a
        dec     hl
        ld      a, (_eye + Z_PAGE)
        sub     (hl)
        inc     hl
        call    add_pages_up
        cp      (hl)
        jr      nc, 1$
        dec     hl
        dec     hl
        ex      de, hl
        ret
