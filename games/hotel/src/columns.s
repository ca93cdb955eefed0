; The inner loops of stage.c, each of which works down one column.

        .include "stage.inc"
        .area   _CODE

_make_reversed_bits::
        ld      hl, #REVERSED_BITS
1$:     ld      b, #8
2$:     rlc     l
        rra
        djnz    2$
        ld      (hl), a
        inc     l
        jr      nz, 1$
        ret

; Exchanges the columns at HL and DE, and mirrors their pixels.
_swap_columns::
        ld      b, #STAGE_LINES
        push    hl
        exx
        pop     de
        ld      h, #REVERSED_BITS >> 8
        exx
        ld      h, #REVERSED_BITS >> 8
1$:     ld      a, (de)
        ld      l, a
        ld      a, (hl)
        exx
        ex      af, af'
        ld      a, (de)
        ld      l, a
        ex      af, af'
        ld      (de), a
        inc     de
        ld      a, (hl)
        exx
        ld      (de), a
        inc     de
        djnz    1$

        exx
        push    de
        exx
        pop     hl
        ld      b, #STAGE_ROWS
2$:     ld      c, (hl)
        ld      a, (de)
        ld      (hl), a
        ld      a, c
        ld      (de), a
        inc     hl
        inc     de
        djnz    2$
        ret

; Copies a column of the stage at HL to the screen: column E, from row D down.
_show_column::
        ld      b, #0
        ld      c, d
        push    hl
        add     hl, bc
        ld      c, #STAGE_LINES
        add     hl, bc
        ex      (sp), hl
        pop     iy                      ; the attributes
        ld      a, d
        add     a, a
        add     a, a
        add     a, a
        ld      c, a
        add     hl, bc                  ; the pixels
        push    hl
        ld      l, a
        ld      a, e
        add     a, a
        add     a, a
        add     a, a
        call    _screen_address
        pop     hl
1$:     ld      c, d
        .rept   8
        ld      a, (hl)
        ld      (de), a
        inc     hl
        inc     d
        .endm
        ld      a, c
        rrca
        rrca
        rrca
        or      #0x50
        ld      d, a
        ld      a, 0 (iy)
        inc     iy
        ld      (de), a
        ld      d, c
        ld      a, e
        add     a, #32
        ld      e, a
        jr      nc, 1$
        bit     3, d
        ret     nz
        set     3, d
        jr      1$

; Lays a column of a Sprite at DE over the stage at HL, as `blend_lines`, `blend_shift` and
; `sprite_flipped` say. Returns the sprite's next column.
_blend_column::
        ld      bc, #COLUMN_BYTES / 2
        add     hl, bc
        push    hl
        pop     iy                      ; midway between the two columns that it touches
        ld      a, (_blend_shift)
        cpl
        and     #7
        ld      (rotate + 1), a
        ld      c, #0xFF                ; the pixels that stay in the left column
        call    1$
        ld      a, (_blend_lines)
        ld      b, a
2$:     call    fetch
        or      -COLUMN_BYTES / 2 (iy)
        ld      -COLUMN_BYTES / 2 (iy), a
        ld      a, l
        or      COLUMN_BYTES / 2 (iy)
        ld      COLUMN_BYTES / 2 (iy), a
        call    fetch
        xor     -COLUMN_BYTES / 2 (iy)
        ld      -COLUMN_BYTES / 2 (iy), a
        ld      a, l
        xor     COLUMN_BYTES / 2 (iy)
        ld      COLUMN_BYTES / 2 (iy), a
        inc     iy
        djnz    2$
        ret
1$:     cp      #7
        ret     z
        srl     c
        inc     a
        jr      1$

; Takes the byte at DE, and returns its left part in A and its right part in L.
fetch:
        ld      a, (_sprite_flipped)
        or      a
        ld      a, (de)
        inc     de
        jr      z, rotate
        ld      l, a
        ld      h, #REVERSED_BITS >> 8
        ld      a, (hl)
rotate: jr      . + 2
        .rept   7
        rrca
        .endm
        ld      l, a
        and     c
        ld      h, a
        xor     l
        ld      l, a
        ld      a, h
        ret

        .area   _DATA
_blend_lines::
        .ds     1
_blend_shift::
        .ds     1
