; Paints a patch off the screen and then shows it, so nothing flickers. The backdrop already holds
; the scenery. Each mover, from the hindmost, is shifted into the stencil, loses the pixels that
; scenery hides, and is laid on the canvas.

        .include "layout.inc"

        .area   _CODE

; Repaints the bounds in C, B, E and D.
repaint::
        ld      (canvas_bounds + LEFT), bc
        ld      (canvas_bounds + TOP), de
        call    list_movers
        call    fill_canvas
1$:     ld      a, (waiting_count)
        or      a
        jp      z, show_canvas
        call    take_hindmost
        call    fill_stencil
        call    hide_behind_scenery
        call    paint_stencil
        jr      1$

; Lists the movers that meet the bounds.
list_movers:
        ld      iy, #waiting
        ld      hl, (_movers)
        ld      a, (_mover_count)
1$:     ex      af, af'
        ld      0 (iy), l
        ld      1 (iy), h
        set     3, l                    ; BOUNDS
        call    bounds_meet
        jr      nc, 2$
        inc     iy
        inc     iy
        ld      a, (waiting_count)
        inc     a
        ld      (waiting_count), a
2$:     NEXT_THING
        ex      af, af'
        dec     a
        jr      nz, 1$
        ret

; Takes from the list, into IX, a mover that hides no other. In a ring of them it takes the last.
take_hindmost:
        ld      hl, #waiting
        ld      a, (waiting_count)
1$:     ld      e, (hl)
        inc     hl
        ld      d, (hl)
        inc     hl
        push    de
        dec     a
        jr      z, 3$
        pop     iy
        push    hl
        ex      af, af'
        call    hides_another
        pop     hl
        jr      nc, 2$
        ex      af, af'
        jr      1$

2$:     push    iy
        ex      af, af'
        add     a, a
        ld      c, a
        ld      b, #0
        ld      d, h
        ld      e, l
        dec     de
        dec     de
        ldir
3$:     pop     ix
        ld      hl, #waiting_count
        dec     (hl)
        ret

; Sets carry if the thing at IY hides any in the list.
hides_another:
        ld      hl, #waiting
        ld      a, (waiting_count)
        ld      b, a
1$:     ld      e, (hl)
        inc     hl
        ld      d, (hl)
        inc     hl
        push    de
        pop     ix
        call    hides
        jr      nc, 2$
        push    bc
        push    hl
        set     3, e                    ; BOUNDS
        ex      de, hl
        ld      c, BOUNDS + LEFT (iy)
        ld      b, BOUNDS + RIGHT (iy)
        ld      e, BOUNDS + TOP (iy)
        ld      d, BOUNDS + BOTTOM (iy)
        call    bounds_meet
        pop     hl
        pop     bc
        ret     c
2$:     djnz    1$
        ret

; Cuts from the stencil all the scenery in front of the thing at IX. The bounds at `things_end`
; meet everything, so the search needs no count.
hide_behind_scenery:
        ld      hl, #_things + MOVERS * THING_SIZE - 1
1$:     ld      bc, (stencil_bounds + LEFT)
        ld      de, (stencil_bounds + TOP)
2$:     NEXT_THING
        set     3, l                    ; BOUNDS
        ld      a, (hl)
        cp      b
        jr      nc, 2$
        inc     l
        ld      a, c
        cp      (hl)
        jr      nc, 2$
        inc     l
        ld      a, (hl)
        cp      d
        jr      nc, 2$
        inc     l
        ld      a, e
        cp      (hl)
        jr      nc, 2$

        ld      de, (_things_end)
        call    is_thing
        ret     z
        ld      a, l
        and     #-THING_SIZE
        ld      l, a
        push    hl
        pop     iy
        call    hides
        jr      nc, 1$
        push    hl
        push    ix
        call    cut_stencil
        pop     ix
        pop     hl
        jr      1$

        .area   _DATA
waiting:
        .ds     2 * (MOVERS + 1)
waiting_count:
        .ds     1
