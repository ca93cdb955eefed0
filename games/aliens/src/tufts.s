; Draws the lattice of tufts. Each costs three additions, and logarithms take the place of a
; division, which is right to a pixel or two.

        .include "view.inc"

; Pages of low memory. ground.py makes the first two, and `lines_and_masks` is the third.
LOGARITHMS      = 0x5B00
PIXELS          = LOGARITHMS + 0x100
LINES           = PIXELS + 0x100
MASKS           = 2 * VIEW_HEIGHT       ; eight narrow and eight wide

; Every lattice is scaled so that its gap is a step of 1024 feet.
EAST_STEP       = STEPS + 10 * LEVEL_SIZE
NORTH_STEP      = EAST_STEP + 2 * VECTOR_SIZE
MOST_DOUBLINGS  = 3
LARGE_WITHIN    = 6                     ; 1024 feet, as the high byte of z

        .area   _FAST

_tufts_start::
        ld      hl, #_tuft_tables
        ld      de, #LOGARITHMS
        ld      bc, #LINES - LOGARITHMS
        ldir
        ld      hl, #lines_and_masks
        ld      c, #MASKS + 16
        ldir
        ret

; Follows the runs of a Route at DE from `origin`. The true gap is 128 feet, doubled A times.
;
; x is in IX, y in IY and z at `z`. BC' and DE' are the step, and HL' the next run.
_draw_tufts::
        push    ix
        ex      de, hl
        exx
        ld      ix, (_origin + VERTEX_X)
        ld      iy, (_origin + VERTEX_Y)
        ld      hl, (_origin + VERTEX_Z)
        ld      b, #LARGE_WITHIN
        jr      2$
1$:     add     ix, ix
        add     iy, iy
        add     hl, hl
        sla     b
        inc     a
2$:     cp      #MOST_DOUBLINGS
        jr      nz, 1$
        ld      (z + 1), hl
        ld      a, b
        ld      (large + 1), a
        add     a, a
        ld      (medium + 1), a
        ld      a, (_furthest_tuft)
        ld      (furthest + 1), a

        ld      hl, #EAST_STEP
        ld      de, #ways
        ld      bc, #VECTOR_SIZE
        ldir
        ld      hl, #EAST_STEP
        ld      b, #3
3$:     xor     a
        sub     (hl)
        ld      (de), a
        inc     l
        inc     de
        ld      a, #0
        sbc     a, (hl)
        ld      (de), a
        inc     l
        inc     de
        djnz    3$
        ld      l, #<NORTH_STEP
        ld      c, #VECTOR_SIZE
        ldir

next_run:
        exx
        ld      a, (hl)
        or      a
        jp      z, done
        ex      af, af'
        ld      a, (hl)
        inc     hl
        rra
        jr      c, west
        rra
        jr      c, north
        ld      bc, (ways + VERTEX_Z)
        ld      (z_step + 1), bc
        ld      bc, (ways + VERTEX_X)
        ld      de, (ways + VERTEX_Y)
        jp      begin_run
west:
        ld      bc, (ways + VECTOR_SIZE + VERTEX_Z)
        ld      (z_step + 1), bc
        ld      bc, (ways + VECTOR_SIZE + VERTEX_X)
        ld      de, (ways + VECTOR_SIZE + VERTEX_Y)
        jp      begin_run
north:
        ld      bc, (ways + 2 * VECTOR_SIZE + VERTEX_Z)
        ld      (z_step + 1), bc
        ld      bc, (ways + 2 * VECTOR_SIZE + VERTEX_X)
        ld      de, (ways + 2 * VECTOR_SIZE + VERTEX_Y)
begin_run:
        exx
        jp      first_tuft

; A' counts down the run, in fours.
next_tuft:
        ex      af, af'
        sub     #4
        cp      #4
        jr      c, next_run
        ex      af, af'
first_tuft:
        exx
        add     ix, bc
        add     iy, de
        exx
z:      ld      hl, #0
z_step: ld      de, #0
        add     hl, de
        ld      (z + 1), hl
        ld      a, h
furthest:
        cp      #0
        jr      nc, next_tuft

; Takes a coordinate from an index register, if its high byte shows it to be less in size than z.
        .macro  TAKE index, high, low, ?positive
        index
        ld      a, h
        ld      high, a
        or      a
        jp      p, positive
        cpl
positive:
        cp      h
        jr      nc, next_tuft
        index
        ld      low, l
        .endm
        TAKE    OF_IY, d, e
        TAKE    OF_IX, b, c

        bit     6, h
        jr      nz, 2$
1$:     add     hl, hl
        sla     e
        rl      d
        sla     c
        rl      b
        bit     6, h
        jr      z, 1$

2$:     ld      l, h
        ld      h, #LOGARITHMS >> 8
        ld      c, (hl)
        ld      l, b
        ld      a, c
        sub     (hl)
        ld      e, a
        ld      l, d
        ld      a, c
        sub     (hl)
        inc     h
        ld      l, e
        ld      c, (hl)
        ld      l, a
        ld      a, (hl)
        bit     7, d
        jr      nz, 3$
        cpl
3$:     add     a, #VIEW_HEIGHT
        and     #0xFE
        inc     h
        ld      l, a
        ld      e, (hl)
        inc     l
        ld      d, (hl)
        ld      a, c
        bit     7, b
        jr      z, 4$
        cpl
4$:     add     a, #VIEW_WIDTH / 2
        ld      c, a
        and     #7
        or      #MASKS
        ld      l, a
        ld      a, c
        rrca
        rrca
        rrca
        and     #0x1F
        add     a, e
        ld      e, a
        jr      nc, 5$
        inc     d

; A tuft is a line of two pixels. A nearer one is two such lines, and the nearest have a wider one
; between them.
5$:     ld      a, (de)
        or      (hl)
        ld      (de), a
        ld      a, (z + 2)
medium: cp      #0
        jp      nc, next_tuft
        ld      bc, #VIEW_COLUMNS
        ex      de, hl
        add     hl, bc
large:  cp      #0
        jr      nc, 1$
        set     3, e
        ld      a, (de)
        or      (hl)
        ld      (hl), a
        res     3, e
        add     hl, bc
1$:     ld      a, (de)
        or      (hl)
        ld      (hl), a
        jp      next_tuft

done:
        pop     ix
        ret

        .area   _SLOW

; No tuft starts on the last two lines, since it may need them.
lines_and_masks:
        line = 0
        .rept   VIEW_HEIGHT - 2
        .dw     _view_pixels + line * VIEW_COLUMNS
        line = line + 1
        .endm
        .rept   2
        .dw     _view_pixels + (VIEW_HEIGHT - 3) * VIEW_COLUMNS
        .endm
        .db     0xC0, 0x60, 0x30, 0x18, 0x0C, 0x06, 0x03, 0x03
        .db     0xF0, 0xF0, 0x78, 0x3C, 0x1E, 0x0F, 0x0F, 0x0F

        .area   _DATA
; As the high byte of z, which has six to a gap. At most 128.
_furthest_tuft::
        .ds     1
; The steps east, west and north.
ways:
        .ds     3 * VECTOR_SIZE
