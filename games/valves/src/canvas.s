; Copies pixels: from the backdrop to the canvas, and from the canvas to the screen.

        .include "layout.inc"

        .area   _CODE

; Points the relative jump at `jump` to the last A of the LDIs that follow it.
        .macro  COPY_WIDTH jump
        neg
        add     a, #CANVAS_COLUMNS
        add     a, a
        ld      (jump + 1), a
        .endm

        .macro  COPY_LINE
        jr      .
        .rept   CANVAS_COLUMNS
        ldi
        .endm
        .endm

fill_canvas::
        call    canvas_corner
        ld      h, #0
        add     hl, hl
        add     hl, hl
        add     hl, hl
        add     hl, hl
        add     hl, hl
        ld      d, #BACKDROP >> 8
        add     hl, de
        ld      a, #COLUMNS
        sub     c
        ld      (3$ + 1), a
        ld      a, c
        COPY_WIDTH 2$
        ld      de, #canvas
        ld      a, b
2$:     COPY_LINE
3$:     ld      bc, #0
        add     hl, bc
        dec     a
        jr      nz, 2$
        ret

show_canvas::
        call    canvas_corner
        ld      a, c
        COPY_WIDTH 2$
        ld      a, e
        add     a, a
        add     a, a
        add     a, a
        call    _screen_address
        ld      hl, #canvas
1$:     ld      c, d                    ; more than the LDIs take, so B is safe
        ld      a, e
2$:     COPY_LINE
        dec     de                      ; back to the line, if this one ended a page
        ld      e, a
        inc     d
        ld      a, d
        and     #7
        jr      z, 3$
        djnz    1$
        ret
3$:     dec     d
        call    line_below
        djnz    1$
        ret

; The canvas's first column in E and screen line in L, its columns in C and its lines in B.
canvas_corner:
        ld      de, (canvas_bounds + LEFT)
        ld      hl, (canvas_bounds + TOP)
        ld      a, d
        sub     e
        ld      c, a
        ld      a, h
        sub     l
        ld      b, a
        ld      a, l
        sub     #TOP_LINE
        ld      l, a
        ret

        .area   _DATA
canvas_bounds::
        .ds     BOUNDS_SIZE
canvas::
        .ds     CANVAS_COLUMNS * CANVAS_LINES
