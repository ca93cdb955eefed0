; Draws the pointer's arrow, and takes it off again. The interrupt calls both. The four cells that
; it lies in are red on white, as nothing else in the hotel is, and are cleared on each side of it.

ARROW_LINES     = 9
OFF_THE_SCREEN  = 0x58                  ; the high byte of a line below the last
COLOURS         = 0x7A
PAST_THE_COLOURS = 0x5B

        .include "pixels.inc"
        .area   _CODE

; With its corner at A across and L down.
_arrow_draw::
        ld      c, a
        call    _screen_address
        ld      (place), de
        call    lend_colours
        ld      a, c
        and     #7
        ld      (shift), a
        ld      iy, #beneath
        ld      hl, #shape
        ld      b, #ARROW_LINES
1$:     push    bc
        call    shifted
        ex      de, hl
        ld      a, (hl)
        ld      0 (iy), a
        ld      (hl), b
        inc     l
        ld      a, (hl)
        ld      1 (iy), a
        ld      (hl), c
        dec     l
        ex      de, hl
        call    line_below
        inc     iy
        inc     iy
        pop     bc
        ld      a, d
        cp      #OFF_THE_SCREEN
        ret     z
        djnz    1$
        ret

lend_colours:
        ld      hl, #COLOURS * 0x101
        ld      (colours), hl
        ld      (colours + 2), hl
; Exchanges `colours` with those of the cells from the line at DE. Keeps C and DE.
swap_colours:
        push    de
        ld      a, d
        rrca
        rrca
        rrca
        and     #3
        or      #OFF_THE_SCREEN
        ld      d, a
        ld      hl, #colours
        call    1$
        ld      a, e
        add     a, #31
        ld      e, a
        adc     a, d
        sub     e
        ld      d, a
        cp      #PAST_THE_COLOURS
        call    nz, 1$
        pop     de
        ret
1$:     call    2$
        inc     e
2$:     ld      a, (de)
        ld      b, (hl)
        ld      (hl), a
        ld      a, b
        ld      (de), a
        inc     hl
        ret

; Takes the byte at HL, and moves it right by `shift` into BC.
shifted:
        ld      b, (hl)
        inc     hl
        ld      c, #0
        ld      a, (shift)
1$:     dec     a
        ret     m
        srl     b
        rr      c
        jr      1$

; Does nothing if the arrow is not drawn.
_arrow_erase::
        ld      de, (place)
        ld      a, d
        or      a
        ret     z
        call    swap_colours
        ld      hl, #0
        ld      (place), hl
        ld      hl, #beneath
        ld      bc, #ARROW_LINES * 2
1$:     push    de
        ldi
        ldi
        pop     de
        call    line_below
        ld      a, d
        cp      #OFF_THE_SCREEN
        ret     z
        ld      a, c
        or      a
        jr      nz, 1$
        ret

shape:
        PIXELS  .#......
        PIXELS  .##.....
        PIXELS  .###....
        PIXELS  .####...
        PIXELS  .#####..
        PIXELS  .######.
        PIXELS  .#######
        PIXELS  .####...
        PIXELS  .##.....

        .area   _DATA
place:
        .ds     2
shift:
        .ds     1
colours:
        .ds     4
beneath:
        .ds     ARROW_LINES * 2
