; The gunsight: two posts of four pixels and two arms, each eight pixels from the middle. The arms
; end in uprights, so that they are not taken for tufts. Those replace what is behind them, which
; is quicker.

        .include "view.inc"

MIDDLE          = VIEW_HEIGHT / 2 * VIEW_COLUMNS + VIEW_COLUMNS / 2

        .macro  UPRIGHT column, pixels, with_arm
        ld      a, #pixels
        .irp    line, 1, 2, 3
        ld      (_view_pixels + MIDDLE + column - line * VIEW_COLUMNS), a
        ld      (_view_pixels + MIDDLE + column + line * VIEW_COLUMNS), a
        .endm
        ld      a, #with_arm
        ld      (_view_pixels + MIDDLE + column), a
        .endm

        .macro  POST top
        ld      hl, #_view_pixels + MIDDLE + top * VIEW_COLUMNS
        .rept   3
        set     7, (hl)
        add     hl, de
        .endm
        set     7, (hl)
        .endm

        .area   _FAST

_draw_sight::
        UPRIGHT -2, 0x30, 0x3F
        UPRIGHT 1, 0x06, 0xFE
        ld      hl, #_view_pixels + MIDDLE - 1
        set     7, (hl)
        ld      de, #VIEW_COLUMNS
        POST    -11
        POST    8
        ret
