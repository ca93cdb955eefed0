; Draws the edges of a shape. Each is a byte: the place of a vertex in VERTICES, plus what to do.

        .include "view.inc"

MOVE_BIT        = 0                     ; otherwise draw a line from the last vertex
END_OF_EDGES    = 0xFF

        .area   _FAST

_draw_edges::
        push    hl
        ld      a, (_vertex_count)
        ld      hl, #VERTICES
1$:     push    af
        call    _project
        inc     hl
        pop     af
        dec     a
        jp      nz, 1$
        pop     hl

next_edge:
        ld      a, (hl)
        cp      #END_OF_EDGES
        ret     z
        ld      b, a
        or      #VERTEX_LINE
        inc     hl
        push    hl
        push    af
        ld      l, a
        ld      h, #VERTICES >> 8
        bit     MOVE_BIT, b
        call    z, join
        pop     af
        ld      c, a
        pop     hl
        jp      next_edge

; Draws from the vertex whose line is at C in VERTICES to the one at HL.
join:
        ld      d, (hl)
        dec     l
        ld      e, (hl)
        ld      a, l
        ld      l, c
        ld      b, (hl)
        bit     7, b
        jr      nz, 1$
        bit     7, d
        jr      nz, 2$
        dec     l
        ld      c, (hl)
        jp      draw_line

1$:     bit     7, d
        jr      z, 2$
        ld      e, a
        ld      a, b
        and     d
        and     #BEYOND_ANY
        ret     nz
        ld      a, e
2$:     ld      de, #_line_ends + 2 * VERTEX_SIZE - 1
        ld      bc, #VERTEX_SIZE
        lddr
        inc     a
        ld      l, a
        ld      h, #VERTICES >> 8
        ld      c, #VERTEX_SIZE
        lddr
_draw_line_ends::
        call    _clip_line
        or      a
        ret     z
        ld      bc, (_line_ends + VERTEX_PIXEL)
        ld      de, (_line_ends + VERTEX_SIZE + VERTEX_PIXEL)
        jp      draw_line
