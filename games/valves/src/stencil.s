; The stencil: a mover's sprite, shifted to its pixel, for the lines that the canvas covers.

        .include "layout.inc"

STENCIL_BYTES   = 2 * 4 * 36            ; the robot is the largest

        .area   _CODE

; Fills the stencil from the thing at IX.
fill_stencil::
        ld      l, BOUNDS + LEFT (ix)
        ld      h, BOUNDS + RIGHT (ix)
        ld      (stencil_bounds + LEFT), hl
        ld      hl, (canvas_bounds + TOP)
        ld      a, BOUNDS + TOP (ix)
        cp      l
        jr      c, 1$
        ld      l, a
1$:     ld      a, BOUNDS + BOTTOM (ix)
        cp      h
        jr      nc, 2$
        ld      h, a
2$:     ld      (stencil_bounds + TOP), hl
        ld      a, h
        sub     l
        ld      b, a                    ; lines
        ld      a, l
        sub     BOUNDS + TOP (ix)
        ld      c, a                    ; lines to pass over

        call    left_edge
        and     #7
        push    af
        ld      a, (hl)
        inc     hl
        inc     hl
        push    bc
        exx
        pop     bc
        ld      d, b
        ld      c, a
        exx
        add     a, a
        ld      e, a
        ld      a, c
        call    add_product
        pop     af
        jr      z, copy_lines

        push    hl
        add     a, a
        ld      e, a
        ld      d, #0
        ld      hl, #shifters - 2
        add     hl, de
        ld      a, (hl)
        inc     hl
        ld      h, (hl)
        ld      l, a
        ex      (sp), hl
        ld      de, #stencil
        exx
        ret                             ; into the shifter

copy_lines:
        push    hl
        ld      hl, #0
        ld      a, b
        call    add_product
        ld      b, h
        ld      c, l
        pop     hl
        ld      de, #stencil
        ldir
        ret

; Adds A times E to HL. Keeps E and BC.
add_product::
        or      a
        ret     z
        push    de
        ld      d, #0
1$:     rra
        jr      nc, 2$
        add     hl, de
2$:     sla     e
        rl      d
        or      a
        jr      nz, 1$
        pop     de
        ret

        .macro  ROTATE pixels
        .ifle   pixels - 4
        .rept   pixels
        rrca
        .endm
        .else
        .rept   8 - pixels
        rlca
        .endm
        .endif
        .endm

; A shifted byte is the low bits of the last byte and the high bits of this one, rotated.
        .macro  SHIFT_BYTE last, pixels
        ld      a, last
        ld      last, (hl)
        inc     hl
        xor     last
        and     #(1 << pixels) - 1
        xor     last
        ROTATE  pixels
        ld      (de), a
        inc     de
        .endm

        .macro  SHIFT_REST last, pixels
        ld      a, last
        and     #(1 << pixels) - 1
        ROTATE  pixels
        ld      (de), a
        inc     de
        .endm

; Shifts D lines of C columns. The other registers have the sprite in HL and the stencil in DE.
        .macro  SHIFTER pixels, ?line, ?column
line:   ld      b, c
        exx
        ld      c, #0
        exx
column: exx
        SHIFT_BYTE b, pixels
        SHIFT_BYTE c, pixels
        exx
        djnz    column
        exx
        SHIFT_REST b, pixels
        SHIFT_REST c, pixels
        exx
        dec     d
        jr      nz, line
        ret
        .endm

shifters:
        .dw     by_1, by_2, by_3, by_4, by_5, by_6, by_7
by_1:   SHIFTER 1
by_2:   SHIFTER 2
by_3:   SHIFTER 3
by_4:   SHIFTER 4
by_5:   SHIFTER 5
by_6:   SHIFTER 6
by_7:   SHIFTER 7

        .area   _DATA
stencil_bounds::
        .ds     BOUNDS_SIZE
stencil::
        .ds     STENCIL_BYTES
