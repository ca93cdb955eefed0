; Colours the sky and the ground, to the pixel. A cell that is wholly on one side of the horizon
; needs only an attribute. One that the horizon crosses has its left part inverted, lines and all.

        .include "view.inc"

; A Horizon.
TOP_LINE        = 0
LINES           = 1
TOP_PIXEL       = 2
BOTTOM_PIXEL    = 3
SLOPE           = 4
LEFT_COLOUR     = 6
EDGE_COLOUR     = 7
RIGHT_COLOUR    = 8

        .area   _FAST

_paint_horizon::
        push    hl
        pop     iy
        call    trace
        ld      hl, #_view_pixels
        exx
        ld      hl, #crossings
        ld      de, #_view_colours
        ld      b, #VIEW_ROWS
1$:     push    bc
        call    paint_row
        exx
        ld      de, #VIEW_WIDTH
        add     hl, de
        exx
        pop     bc
        djnz    1$
        ret

; Notes the pixel at which the horizon crosses each line.
trace:
        ld      de, #crossings
        ld      b, TOP_LINE (iy)
        ld      a, TOP_PIXEL (iy)
        call    repeat
        ld      h, l
        ld      l, #0x80
        ld      c, SLOPE (iy)
        ld      b, SLOPE + 1 (iy)
        ld      a, LINES (iy)
        or      a
        jr      z, 2$
1$:     ex      af, af'
        add     hl, bc
        ld      a, h
        ld      (de), a
        inc     de
        ex      af, af'
        dec     a
        jp      nz, 1$
2$:     ld      a, #VIEW_HEIGHT
        sub     TOP_LINE (iy)
        sub     LINES (iy)
        ld      b, a
        ld      a, BOTTOM_PIXEL (iy)
; Writes A to the next B bytes at DE, and leaves it in L.
repeat:
        ld      l, a
1$:     ld      a, b
        cp      #VIEW_COLUMNS
        jp      c, fill
        sub     #VIEW_COLUMNS
        ld      b, a
        ld      a, l
        call    fill_row
        jr      1$

        .macro  TO_COLUMN
        rrca
        rrca
        rrca
        and     #0x1F
        .endm

; Takes eight crossings from HL, and writes a row of attributes at DE. HL' is the row's pixels.
paint_row:
        ld      a, (hl)
        push    hl
        ld      bc, #7
        add     hl, bc
        ld      c, (hl)
        inc     hl
        ex      (sp), hl
        cp      c
        jr      c, 1$
        jr      nz, 3$
        or      a                       ; most rows are all sky or all ground
        jr      z, 2$
        cp      #VIEW_WIDTH
        jr      nz, 1$
        ld      a, LEFT_COLOUR (iy)
        pop     hl
        jp      fill_row
2$:     ld      a, RIGHT_COLOUR (iy)
        pop     hl
        jp      fill_row

3$:     ld      b, a
        ld      a, c
        ld      c, b
1$:     TO_COLUMN
        ld      b, a                    ; the first column that is crossed
        ld      a, c
        add     a, #7
        TO_COLUMN
        ld      c, a                    ; the first that is clear again
        push    hl
        ld      a, b
        ld      l, LEFT_COLOUR (iy)
        call    fill
        ld      a, c
        sub     b
        ld      l, EDGE_COLOUR (iy)
        call    fill
        ld      a, #VIEW_COLUMNS
        sub     c
        ld      l, RIGHT_COLOUR (iy)
        call    fill
        pop     hl
        ld      a, b
        cp      c
        call    nz, invert_row
        pop     hl
        ret

; Writes L to the next A bytes at DE.
fill:
        add     a, a
        ret     z
        cpl
        add     a, #2 * VIEW_COLUMNS + 1
        ld      (1$ + 1), a
        ld      a, l
1$:     jr      .
; Writes A to the next VIEW_COLUMNS.
fill_row:
        .rept   VIEW_COLUMNS
        ld      (de), a
        inc     de
        .endm
        ret

        .macro  INVERT_BYTE
        ld      a, (hl)
        cpl
        ld      (hl), a
        inc     hl
        .endm

; On each of eight lines, inverts from column A to the crossing at HL.
invert_row:
        exx
        push    hl
        ld      c, a
        ld      b, #0
        add     hl, bc
        exx
        ld      b, #8
1$:     ld      a, (hl)
        inc     hl
        exx
        push    hl
        ld      e, a
        TO_COLUMN
        sub     c
        jr      z, 3$
        cp      #4
        jr      c, 5$
        ld      b, a
        srl     b
        srl     b
        ld      d, a
4$:     .rept   4
        INVERT_BYTE
        .endm
        djnz    4$
        ld      a, d
        and     #3
        jr      z, 3$
5$:     ld      b, a
2$:     INVERT_BYTE
        djnz    2$
3$:     ld      a, e
        and     #7
        add     a, #<left_parts
        ld      e, a
        adc     a, #>left_parts
        sub     e
        ld      d, a
        ld      a, (de)
        xor     (hl)
        ld      (hl), a
        pop     hl
        ld      de, #VIEW_COLUMNS
        add     hl, de
        exx
        djnz    1$
        exx
        pop     hl
        exx
        ret

left_parts:
        .db     0x00, 0x80, 0xC0, 0xE0, 0xF0, 0xF8, 0xFC, 0xFE

        .area   _DATA
crossings:
        .ds     VIEW_HEIGHT
