; The stars that the saucer collects, and the score.

        .include "demo.inc"

; A record of `stars`.
STAR_X          = 0                     ; in pixels, a multiple of 8
STAR_Y          = 1
STAR_POINTS     = 2                     ; 1, 2 or 5
STAR_TIMER      = 3                     ; 0 while it can be caught, else turns until then
STAR_SIZE       = 4
STAR_COUNT      = 5

; A record of `drawn_stars`, from the start of the same star's record in `stars`.
DRAWN_CELL      = STAR_COUNT * STAR_SIZE
DRAWN_SHAPE     = DRAWN_CELL + 2

; A star's timer picks its shape from `timer_shapes`. It moves while it is out of sight.
CAUGHT          = 10
MOVING          = 3

SHINING         = 0
TWINKLING       = 1
GONE            = 4

        .area   CODE

; Catches the first shining star that touches the saucer or its beam. Sets carry if one did.
catch_stars::
        WORK    540
        ld      a, (beam_timer)
        add     a, #255
        sbc     a, a
        and     #BEAM_HEIGHT
        add     a, #SAUCER_HEIGHT + 7
        ld      c, a
        ld      de, (player_x)
        ld      hl, #stars + STAR_Y
        ld      b, #STAR_COUNT
1$:     ld      a, (hl)
        add     a, #7
        sub     d
        cp      c
        jr      nc, 2$
        dec     hl
        ld      a, (hl)
        inc     hl
        add     a, #7
        sub     e
        jr      c, 2$
        cp      #SAUCER_WIDTH + 7
        jr      c, 4$
2$:     inc     hl
        inc     hl
3$:     inc     hl
        inc     hl
        djnz    1$
        or      a
        ret
4$:     inc     hl
        inc     hl
        ld      a, (hl)                 ; its timer
        or      a
        jr      nz, 3$
        ld      a, #STAR_COUNT
        sub     b
        ld      (next_star), a          ; so that it bursts without delay

        WORK    450
        call    find_next_star
        ld      STAR_TIMER(ix), #CAUGHT
        ld      hl, #catch_effect
        ld      (effect_position), hl
        ld      l, DRAWN_CELL(ix)       ; at once, or the saucer would take on its colour
        ld      h, DRAWN_CELL + 1(ix)
        call    attribute_address
        ld      (hl), #SKY_COLOUR
        ld      a, STAR_POINTS(ix)
        call    add_score
        scf
        ret

; Adds A, in BCD, to the score. Corrupts AF and HL.
add_score::
        ld      hl, #score
        add     a, (hl)
        daa
        ld      (hl), a
        inc     hl
        ld      a, (hl)
        adc     a, #0
        daa
        ld      (hl), a
        ret

; Returns `next_star` in C, and its record in IX. Corrupts AF and DE.
find_next_star::
        ld      a, (next_star)
        ld      c, a
        add     a, a
        add     a, a
        ld      e, a
        ld      d, #0
        ld      ix, #stars
        add     ix, de
        ret

; Gives one star its turn. Each has five a second.
update_next_star::
        WORK    660
        call    find_next_star
        ld      a, c
        inc     a
        cp      #STAR_COUNT
        jr      c, 1$
        xor     a
1$:     ld      (next_star), a
        call    xor_star
        call    attribute_address
        ld      (hl), #SKY_COLOUR
        ld      a, STAR_TIMER(ix)
        or      a
        call    nz, count_down
        call    choose_image
        WORK    450
        jp      xor_star

; Counts down the timer of star number C, at IX.
count_down::
        dec     STAR_TIMER(ix)
        cp      #MOVING + 1
        ret     nz
        WORK    330
        ld      a, c

; Gives star number A, at IX, a random place and worth. Each star has two rows to itself, so
; that no two meet. Corrupts AF, BC, DE and HL.
place_star::
        add     a, a
        ld      c, a
        call    random
        ld      b, a
        and     #0xF8
        ld      STAR_X(ix), a
        ld      a, b
        and     #1
        add     a, c
        add     a, a
        add     a, a
        add     a, a
        ld      STAR_Y(ix), a
        ld      a, b
        rrca
        and     #3
        ld      e, a
        ld      d, #0
        ld      hl, #star_worths
        add     hl, de
        ld      a, (hl)
        ld      STAR_POINTS(ix), a
        ret

; Decides where and how the star at IX is next drawn, and colours its cell.
choose_image::
        WORK    380
        ld      h, #>sky_lines
        ld      a, STAR_Y(ix)
        and     #0xF8
        ld      l, a
        ld      a, STAR_X(ix)
        rrca
        rrca
        rrca
        and     #31
        add     a, (hl)
        inc     h
        ld      h, (hl)
        ld      l, a
        ld      DRAWN_CELL(ix), l
        ld      DRAWN_CELL + 1(ix), h

        ld      d, #0
        ld      a, STAR_TIMER(ix)
        or      a
        jr      z, 1$
        and     #15
        ld      e, a
        ld      hl, #timer_shapes
        add     hl, de
        ld      a, (hl)
        ld      DRAWN_SHAPE(ix), a
        ret

1$:     call    attribute_address
        push    hl
        ld      a, STAR_POINTS(ix)
        and     #7
        ld      e, a
        ld      hl, #point_colours
        add     hl, de
        ld      a, (hl)
        pop     hl
        ld      (hl), a
        ld      a, (frames)             ; twinkle for 16 frames in 64, out of step with the others
        add     a, l
        add     a, l
        and     #0x30
        ld      DRAWN_SHAPE(ix), #SHINING
        ret     nz
        ld      DRAWN_SHAPE(ix), #TWINKLING
        ret

; Draws or rubs out the star at IX. Returns the address of its cell's last line in HL.
xor_star::
        ld      l, DRAWN_CELL(ix)
        ld      h, DRAWN_CELL + 1(ix)
        ld      a, h
        cp      #>ATTRIBUTES
        ret     nc                      ; it is outside the sky
        ld      a, DRAWN_SHAPE(ix)
        add     a, a
        add     a, a
        add     a, a
        ld      e, a
        ld      d, #>star_shapes
        .rept   8
        ld      a, (de)
        xor     (hl)
        ld      (hl), a
        inc     e
        inc     h
        .endm
        dec     h
        ret

prepare_stars::
        ld      hl, #star_sheet
        ld      de, #star_shapes
        jp      unpack_sheet

star_worths:    .db     1, 1, 2, 5
timer_shapes:   .db     SHINING, 2, 3, GONE, GONE, GONE, GONE, 5, 6, 7, 7, 7, 7, 7, 7, 7
point_colours:
        .irp    colour, WHITE, YELLOW, CYAN, GREEN, GREEN, MAGENTA, RED, RED
        .db     BRIGHT + colour
        .endm

score::         .dw     0               ; four digits of BCD, the low pair first
next_star:      .db     0

stars::         .db     64, 8, 1, 0
                .db     216, 16, 5, 0
                .db     176, 40, 1, 0
                .db     32, 48, 2, 0
                .db     88, 64, 1, 0

; What is on the screen now: each star's cell, its shape, and a spare byte.
drawn_stars:
        .rept   STAR_COUNT
        .dw     SCREEN
        .db     GONE, 0
        .endm
