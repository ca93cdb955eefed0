; Lays one rectangle of pixels on another, where their bounds meet.

        .include "layout.inc"

; These go round a loop that counts B columns. The gaps that take HL and DE to their next lines
; are written into 3$ and 4$.
        .macro  EACH_LINE
        ld      a, (shared_columns)
        ld      (1$ + 1), a
        ld      a, (shared_lines)
1$:     ld      b, #0
        ex      af, af'
        .endm

        .macro  NEXT_LINE
3$:     ld      c, #0
        add     hl, bc
4$:     ld      c, #0
        ex      de, hl
        add     hl, bc
        ex      de, hl
        ex      af, af'
        dec     a
        jr      nz, 1$
        .endm

        .area   _CODE

_draw_scenery::
        push    ix
        push    hl
        pop     ix
        call    project
        call    thing_layer
        ld      iy, #backdrop_bounds
        ld      de, #BACKDROP
        call    paint
        pop     ix
        ret

paint_stencil::
        ld      ix, #stencil_bounds
        ld      hl, #stencil
        ld      iy, #canvas_bounds
        ld      de, #canvas
; Paints the masked pixels at HL, with their bounds at IX, on those at DE, with theirs at IY.
paint:
        call    clip
        ret     nc
        push    hl
        call    locate
        ld      (4$ + 1), a
        add     hl, de
        ex      de, hl
        pop     hl
        ld      a, (source_gap)
        ld      (3$ + 1), a
        EACH_LINE
2$:     ld      a, (de)
        ld      c, (hl)
        inc     hl
        xor     c
        or      (hl)
        xor     c
        inc     hl
        ld      (de), a
        inc     de
        djnz    2$
        NEXT_LINE
        ret

; Makes the stencil clear wherever the scenery at IY is not.
cut_stencil::
        push    iy
        pop     ix
        call    thing_layer
        ld      iy, #stencil_bounds
        call    clip
        ex      de, hl
        inc     de
        call    locate
        add     a, a
        ld      (3$ + 1), a
        add     hl, hl
        ld      bc, #stencil + 1
        add     hl, bc
        ld      a, (source_gap)
        ld      (4$ + 1), a
        EACH_LINE
2$:     ld      a, (de)
        cpl
        and     (hl)
        ld      (hl), a
        inc     de
        inc     de
        inc     hl
        inc     hl
        djnz    2$
        NEXT_LINE
        ret

; From the thing at IX, gives its bounds in IX and its pixels in HL.
thing_layer:
        ld      l, ART (ix)
        ld      h, ART + 1 (ix)
        inc     hl
        inc     hl
        ld      bc, #BOUNDS
        add     ix, bc
        ret

; Gives the start of what two ranges share in C, and its length in A. No carry means none.
        .macro  SHARE low, high, ?low_found, ?high_found
        ld      a, low (ix)
        ld      c, low (iy)
        cp      c
        jr      c, low_found
        ld      c, a
low_found:
        ld      a, high (ix)
        ld      b, high (iy)
        cp      b
        jr      nc, high_found
        ld      b, a
high_found:
        ld      a, c
        cp      b
        ret     nc
        ld      a, b
        sub     c
        .endm

; Finds what the bounds at IX and IY share, and moves HL to its start among IX's masked pixels.
; No carry means that they share nothing. Keeps DE.
clip:
        SHARE   LEFT, RIGHT
        ld      (shared_columns), a
        ld      a, c
        ld      (shared_left), a
        SHARE   TOP, BOTTOM
        ld      (shared_lines), a
        ld      a, c
        ld      (shared_top), a
        push    iy
        push    hl
        push    ix
        pop     iy
        call    locate
        add     a, a
        ld      (source_gap), a
        add     hl, hl
        pop     bc
        add     hl, bc
        pop     iy
        scf
        ret

; Gives in HL the columns from the start of the bounds at IY to the start of what is shared, and
; in A those between the end of one shared line and the start of the next. Keeps DE.
locate:
        push    de
        ld      a, (shared_left)
        sub     LEFT (iy)
        ld      l, a
        ld      h, #0
        ld      a, RIGHT (iy)
        sub     LEFT (iy)
        ld      e, a
        ld      a, (shared_top)
        sub     TOP (iy)
        call    add_product
        ld      a, (shared_columns)
        neg
        add     a, e
        pop     de
        ret

backdrop_bounds:
        .db     0, COLUMNS, TOP_LINE, TOP_LINE + VIEW_LINES

        .area   _DATA
shared_left:
        .ds     1
shared_top:
        .ds     1
shared_columns:
        .ds     1
shared_lines:
        .ds     1
source_gap:
        .ds     1
