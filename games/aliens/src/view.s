; The hidden picture, and its copy to the screen.

        .include "view.inc"

FIRST_CELL      = 0x22                  ; row 1, column 2
SCREEN_COLUMNS  = 32
INK_BITS        = 7
GREEN           = 4
INTERRUPT_STACK = 160

        .area   _FAST

; An interrupt may come during this. It pushes onto what is yet to be cleared.
_view_clear::
        ld      (2$ + 1), sp
        ld      sp, #_view_pixels + VIEW_COLUMNS * VIEW_HEIGHT
        ld      hl, #0
        ld      b, #VIEW_HEIGHT / 8
1$:     .rept   VIEW_COLUMNS * 4
        push    hl
        .endm
        djnz    1$
2$:     ld      sp, #0
        ret

_view_delay::
1$:     ld      b, #76
        djnz    .
        dec     a
        jr      nz, 1$
        ret

        .macro  COPY_LINE
        .rept   VIEW_COLUMNS
        ldi
        .endm
        .endm

        .macro  COPY_HALF_ROW ?line
        ld      bc, #VIEW_COLUMNS * 4
line:   inc     d
        ld      e, a
        COPY_LINE
        jp      pe, line
        .endm

; A row's colours go in the middle of its pixels, which leaves the beam most room on either side.
_view_show::
        ld      hl, #_view_colours
        ld      d, #0x58
        exx
        ld      hl, #_view_pixels
        ld      d, #0x40 - 1
        ld      a, #FIRST_CELL
1$:     call    copy_row
        add     a, #SCREEN_COLUMNS
        jr      nc, 2$
        exx
        inc     d
        exx
        jr      1$
2$:     ld      e, a
        ld      a, d
        sub     #8
        ld      d, a
        cp      #0x48 - 1
        ld      a, e
        jr      nz, 1$
        cp      #<(FIRST_CELL + VIEW_ROWS * SCREEN_COLUMNS)
        jr      nz, 1$
        ret

copy_row:
        COPY_HALF_ROW
        exx
        ld      e, a
        COPY_LINE
        exx
        COPY_HALF_ROW
        ret

; Draws the Sprite at HL with its top left at pixel E of line D. All of it must be in view.
_view_sprite::
        push    hl
        ld      b, d
        ld      c, e
        call    pixel_address
        pop     iy
        ld      a, c
        and     #7
        inc     a
        ld      c, a
1$:     ld      a, (iy)
        or      a
        ret     z
        inc     iy
        ld      e, #0
        ld      b, c
        jr      3$
2$:     rra
        rr      e
3$:     djnz    2$
        or      (hl)
        ld      (hl), a
        inc     hl
        ld      a, e
        or      (hl)
        ld      (hl), a
        ld      de, #VIEW_COLUMNS - 1
        add     hl, de
        jr      1$

_widen_patch::
        ex      de, hl
        ld      a, (_vertex_count)
        ld      b, a
        ld      hl, #VERTICES + VERTEX_LINE
1$:     ld      a, (hl)
        or      a
        jp      m, 2$
        push    hl
        ld      c, a
        dec     l
        ld      a, (hl)
        ld      h, d
        ld      l, e
        call    widen
        ld      a, c
        dec     hl
        call    widen
        pop     hl
2$:     ld      a, l
        add     a, #VERTEX_SIZE
        ld      l, a
        djnz    1$
        ret

; Brings the low bound at HL down to A, and the high one two bytes on up to it.
widen:
        cp      (hl)
        jr      nc, 1$
        ld      (hl), a
1$:     inc     hl
        inc     hl
        cp      (hl)
        ret     c
        ld      (hl), a
        ret

_view_tint::
        ex      de, hl
        ld      b, a
1$:     ld      a, (hl)
        and     #INK_BITS
        cp      #GREEN
        jr      nz, 2$
        dec     (hl)                    ; to magenta
2$:     dec     a
        jr      nz, 3$
        inc     (hl)                    ; from blue to red
3$:     inc     hl
        djnz    1$
        ret

        .area   _DATA
        .ds     INTERRUPT_STACK
_view_pixels::
        .ds     VIEW_COLUMNS * VIEW_HEIGHT
_view_colours::
        .ds     VIEW_COLUMNS * VIEW_ROWS
