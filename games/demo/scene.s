; The picture, as it is drawn once at the start.

        .include "demo.inc"
        .include "pixels.inc"

INK             = 0x80                  ; in a text, with an attribute added

        .area   CODE

        .macro  PICTURE art, column, row, colour
        ld      de, #art
        ld      bc, #(row) * 8 * 256 + column
        ld      a, #colour
        call    draw_picture
        .endm

        .macro  TEXT words, column, row
        ld      de, #words
        ld      bc, #(row) * 8 * 256 + column
        call    print_text
        .endm

draw_scene::
        call    clear_border
        call    draw_night
        call    draw_bands
        PICTURE island_art, 0, ISLAND_ROW, RED*PAPER+BLACK
        PICTURE sun_art, SUN_COLUMN, ISLAND_ROW, RED*PAPER+YELLOW
        PICTURE boat_art, 21, ISLAND_ROW+1, RED*PAPER+BLACK
        PICTURE lighthouse_art, LIGHTHOUSE_COLUMN, ISLAND_ROW, RED*PAPER+BLACK
        PICTURE reflection_art, SUN_COLUMN, SEA_ROW, BLUE*PAPER+YELLOW
        ld      hl, #0x0101 * (YELLOW * PAPER + BLACK)
        ld      (ATTRIBUTES + 32 * (ISLAND_ROW + 2) + 6), hl    ; the cottage's windows

        PICTURE letter_z_art, 4, LOGO_ROW, BRIGHT+RED
        PICTURE letter_e_art, 9, LOGO_ROW, BRIGHT+YELLOW
        PICTURE letter_d_art, 14, LOGO_ROW, BRIGHT+GREEN
        PICTURE letter_e_art, 19, LOGO_ROW, BRIGHT+CYAN
        PICTURE letter_x_art, 24, LOGO_ROW, BRIGHT+MAGENTA
        TEXT    panel_text, 0, PANEL_ROW
        ret

; Colours the sky, and scatters the far stars over it.
draw_night::
        ld      hl, #ATTRIBUTES
        ld      de, #ATTRIBUTES + 1
        ld      bc, #32 * DUSK_ROW - 1
        ld      (hl), #SKY_COLOUR
        ldir
        ld      de, #far_stars
1$:     ld      a, (de)
        inc     de
        ld      c, a
        ld      a, (de)
        inc     de
        or      a
        ret     z
        ld      b, a
        call    byte_address
        ld      (hl), #0x10
        jr      1$

; Draws `bands` across the picture and the border alike.
draw_bands::
        ld      ix, #bands
        ld      b, #DUSK_ROW * 8
1$:     ld      c, 2(ix)
2$:     ld      a, b
        call    line_address
        ld      e, 0(ix)
        rlc     c
        sbc     a, a
        jr      z, 3$
        ld      e, 1(ix)
3$:     call    fill_row
        ld      a, b
        call    set_border_line
        inc     b
        ld      a, b
        and     #7
        jr      nz, 2$

        ld      a, b
        dec     a
        call    line_address
        call    attribute_address
        ld      a, 0(ix)
        add     a, a
        add     a, a
        add     a, a
        or      1(ix)
        call    fill_row
        ld      de, #3
        add     ix, de
        ld      a, b
        cp      #LOGO_ROW * 8
        jr      nz, 1$
        ret

; Fills the 32 bytes from HL with A. Corrupts D and HL.
fill_row::
        ld      d, #32
1$:     ld      (hl), a
        inc     l
        dec     d
        jr      nz, 1$
        ret

; A row of cells: its paper, its ink, and which of its eight lines are ink, from the top.
        .macro  BAND paper, ink, lines
        .db     paper, ink
        PIXELS  lines
        .endm

bands:  BAND    BLACK, BLUE, #..#.#.#
        BAND    BLUE, MAGENTA, ...#..#.
        BAND    MAGENTA, RED, ....#.#.
        BAND    RED, RED, ........
        BAND    RED, RED, ........
        BAND    RED, RED, ........
        BAND    BLUE, BLUE, ........
        BAND    BLACK, BLUE, #.#.#...

; Column and line.
far_stars:
        .db     1, 13, 3, 70, 4, 27, 6, 4, 7, 58, 9, 36, 11, 19, 13, 75, 14, 6, 17, 61
        .db     18, 17, 20, 3, 21, 30, 23, 72, 24, 10, 26, 52, 28, 35, 29, 66, 30, 5, 31, 47
        .db     0, 0

panel_text:
        .db     INK + CYAN
        .ascii  "SCORE"
        .db     INK + BRIGHT + YELLOW
        .ascii  " 0000  "
        .db     INK + GREEN
        .ascii  "QAOP SPACE  "
        .db     INK + CYAN
        .ascii  "BEAMS"
        .db     INK + BRIGHT + YELLOW
        .asciz  " 00"
