; Finds the patches of the screen that have changed, and has each repainted.

        .include "layout.inc"

FLOOR_CENTRE    = 104                   ; on the screen
FLOOR_Z         = 64

        .area   _CODE

_draw_changes::
        push    ix
        xor     a
        ld      (patch_count), a
        ld      ix, (_movers)
        ld      a, (_mover_count)
1$:     push    af
        bit     CHANGED_BIT, FLAGS (ix)
        jr      z, 2$
        res     CHANGED_BIT, FLAGS (ix)
        call    add_patch
        call    project
        call    add_patch
2$:     ld      de, #THING_SIZE
        add     ix, de
        pop     af
        dec     a
        jr      nz, 1$

        ld      hl, #patches
3$:     ld      a, (patch_count)
        sub     #1
        jr      c, 4$
        ld      (patch_count), a
        call    load_bounds
        inc     hl
        push    hl
        call    repaint
        pop     hl
        jr      3$
4$:     pop     ix
        ret

_draw_cells::
        ld      c, (hl)
        inc     hl
        ld      a, (hl)
        inc     hl
        add     a, a
        add     a, a
        add     a, a
        add     a, #TOP_LINE
        ld      e, a
        ld      a, c
        add     a, (hl)
        ld      b, a
        inc     hl
        ld      a, (hl)
        add     a, a
        add     a, a
        add     a, a
        add     a, e
        ld      d, a
        push    ix
        call    repaint
        pop     ix
        ret

; The screen's x of the left edge of the thing at IX, in A, and its art in HL. Boxes are square.
left_edge::
        ld      l, ART (ix)
        ld      h, ART + 1 (ix)
        ld      a, (hl)
        add     a, a
        add     a, a
        cpl
        add     a, U_LOW (ix)
        add     a, V_HIGH (ix)
        sub     #127
        ret

; Sets the bounds of the thing at IX. Its art stands on the nearest corner of its box.
project::
        ld      a, ART + 1 (ix)
        or      a
        jr      nz, 1$
        ld      BOUNDS + BOTTOM (ix), a ; above everything, so it meets nothing
        ret
1$:     call    left_edge
        ld      c, a
        rrca
        rrca
        rrca
        and     #COLUMNS - 1
        ld      BOUNDS + LEFT (ix), a
        ld      b, a
        ld      a, c
        and     #7
        add     a, #-1                  ; a shifted sprite takes a column more
        ld      a, b
        adc     a, (hl)
        ld      BOUNDS + RIGHT (ix), a

        ld      a, U_HIGH (ix)
        sub     V_LOW (ix)
        rra                             ; the borrow is the sign
        sub     Z_LOW (ix)
        add     a, #TOP_LINE + FLOOR_CENTRE + FLOOR_Z
        ld      BOUNDS + BOTTOM (ix), a
        inc     hl
        sub     (hl)
        ld      BOUNDS + TOP (ix), a
        ret

; Adds the bounds of the thing at IX to a patch that they meet, or else as a new one.
add_patch:
        ld      c, BOUNDS + LEFT (ix)
        ld      b, BOUNDS + RIGHT (ix)
        ld      d, BOUNDS + BOTTOM (ix)
        ld      a, BOUNDS + TOP (ix)
        cp      #TOP_LINE
        jr      nc, 1$
        ld      a, #TOP_LINE
1$:     ld      e, a
        cp      d
        ret     nc

        ld      hl, #patches
        ld      a, (patch_count)
        or      a
        jr      z, 3$
2$:     ex      af, af'
        push    hl
        call    bounds_meet
        pop     hl
        call    c, merge
        ret     c
        inc     hl
        inc     hl
        inc     hl
        inc     hl
        ex      af, af'
        dec     a
        jr      nz, 2$
3$:     ld      a, (patch_count)
        inc     a
        ld      (patch_count), a
store_bounds:
        ld      (hl), c
        inc     hl
        ld      (hl), b
        inc     hl
        ld      (hl), e
        inc     hl
        ld      (hl), d
        ret

        .macro  WIDEN register, unless, ?kept
        ld      a, (hl)
        inc     hl
        cp      register
        jr      unless, kept
        ld      register, a
kept:
        .endm

; Widens the patch at HL to take in C, B, E and D, and sets carry, if the canvas would hold it.
merge:
        push    bc
        push    de
        push    hl
        WIDEN   c, nc
        WIDEN   b, c
        WIDEN   e, nc
        WIDEN   d, c
        pop     hl
        ld      a, b
        sub     c
        cp      #CANVAS_COLUMNS + 1
        jr      nc, 1$
        ld      a, d
        sub     e
        cp      #CANVAS_LINES + 1
        call    c, store_bounds
1$:     pop     de
        pop     bc
        ret

        .area   _DATA
patches:
        .ds     2 * MOVERS * BOUNDS_SIZE
patch_count:
        .ds     1
