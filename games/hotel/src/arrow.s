; Draws the pointer's arrow, and takes it off again. The interrupt calls both.

ARROW_LINES     = 9
OFF_THE_SCREEN  = 0x58                  ; the high byte of a line below the last

        .include "pixels.inc"
        .area   _CODE

; With its corner at A across and L down.
_arrow_draw::
        ld      c, a
        call    _screen_address
        ld      (place), de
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
        or      b
        ld      (hl), a
        inc     l
        ld      a, (hl)
        ld      1 (iy), a
        or      c
        ld      (hl), a
        ex      de, hl
        call    shifted
        ld      a, (de)
        xor     c
        ld      (de), a
        dec     e
        ld      a, (de)
        xor     b
        ld      (de), a
        call    line_below
        inc     iy
        inc     iy
        pop     bc
        ld      a, d
        cp      #OFF_THE_SCREEN
        ret     z
        djnz    1$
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

; Each line is what the arrow covers, and then which of those pixels are paper.
        .macro  LINE cover, paper
        PIXELS  cover
        PIXELS  paper
        .endm

shape:
        LINE    ##......, ##......
        LINE    ###....., #.#.....
        LINE    ####...., #..#....
        LINE    #####..., #...#...
        LINE    ######.., #....#..
        LINE    #######., #.....#.
        LINE    ########, #......#
        LINE    ########, #..#####
        LINE    ####...., ####....

        .area   _DATA
place:
        .ds     2
shift:
        .ds     1
beneath:
        .ds     ARROW_LINES * 2
