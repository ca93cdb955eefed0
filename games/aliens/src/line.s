; Bresenham's line in `view_pixels`, from left to right, with a copy of the loop for each bit.
; A is the error, B counts pixels, C is the short side, IYL the long side and DE a line up or down.

        .include "view.inc"

        .area   _FAST

; The address of pixel C of line B, into HL. Changes A and DE.
pixel_address::
        ld      l, b
        ld      h, #0
        ld      e, l
        ld      d, h
        add     hl, hl
        add     hl, de
        add     hl, hl
        add     hl, de
        add     hl, hl
        add     hl, hl
        ld      a, c
        rrca
        rrca
        rrca
        and     #0x1F
        ld      e, a
        add     hl, de
        ld      de, #_view_pixels
        add     hl, de
        ret

; From pixel C of line B to pixel E of line D.
draw_line::
        ld      a, e
        sub     c
        jr      nc, 1$
        neg
        ld      c, e
        ld      e, b
        ld      b, d
        ld      d, e
1$:     ld      e, a
        push    de
        call    pixel_address
        ex      (sp), hl
        ld      de, #VIEW_COLUMNS
        ld      a, h
        sub     b
        jr      nc, 2$
        neg
        ld      de, #-VIEW_COLUMNS
2$:     ld      b, l                    ; across; A is down
        ld      hl, #shallow
        cp      b
        jr      c, 3$
        ld      h, a
        ld      a, b
        ld      b, h
        ld      hl, #steep
3$:     ex      af, af'
        ld      a, c
        and     #7
        ld      c, a
        add     a, a
        add     a, a
        add     a, c
        add     a, a                    ; each copy is ten bytes
        add     a, l
        ld      l, a
        adc     a, h
        sub     l
        ld      h, a
        ex      (sp), hl
        ex      af, af'
        ld      c, a
        OF_IY
        ld      l, b
        ld      a, b
        srl     a
        inc     b
        ret

shallow:
        .irp    pixel, 7, 6, 5, 4, 3, 2, 1, 0
        set     pixel, (hl)
        dec     b
        ret     z
        sub     c
        jr      nc, . + 5
        OF_IY
        add     a, l
        add     hl, de
        .endm
        inc     hl
        jp      shallow

steep:
        .irp    pixel, 7, 6, 5, 4, 3, 2, 1, 0
        set     pixel, (hl)
        dec     b
        ret     z
        add     hl, de
        sub     c
        jr      nc, . - 6
        OF_IY
        add     a, l
        .endm
        inc     hl
        jp      steep
