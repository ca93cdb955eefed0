; Art that is used both ways round: the walls and the robot.

        .include "layout.inc"

WALL_COLUMNS    = 2

        .area   _CODE

; Reverses the bits of A. Changes C besides.
        .macro  REVERSE
        ld      c, a
        rlca
        rlca
        xor     c
        and     #0xAA
        xor     c
        ld      c, a
        rlca
        rlca
        rlca
        rrc     c
        xor     c
        and     #0x66
        xor     c
        .endm

_draw_wall::
        call    start_wall
1$:     ld      a, (de)
        or      (hl)
        ld      (hl), a
        dec     de
        dec     hl
        ld      a, (de)
        or      (hl)
        ld      (hl), a
        call    wall_line_above
        djnz    1$
        ret

_draw_mirrored_wall::
        call    start_wall
1$:     dec     hl
        ld      a, (de)
        REVERSE
        or      (hl)
        ld      (hl), a
        dec     de
        inc     hl
        ld      a, (de)
        REVERSE
        or      (hl)
        ld      (hl), a
        dec     hl
        call    wall_line_above
        djnz    1$
        ret

; From a wall in HL and its foot in DE, gives their last bytes in DE and HL, and its height in B.
start_wall:
        ld      c, (hl)
        ld      b, #0
        add     hl, bc
        add     hl, bc
        ld      b, c
        ex      de, hl
        inc     hl
        ret

wall_line_above:
        dec     de
        push    de
        ld      de, #WALL_COLUMNS - 1 - COLUMNS
        add     hl, de
        pop     de
        ret

; For a sprite of three columns.
_sprite_mirror::
        inc     hl
        ld      b, (hl)
        inc     hl
1$:     call    2$
        inc     hl
        call    2$
        ld      de, #5
        add     hl, de
        djnz    1$
        ret
; Mirrors the bytes at HL, HL + 2 and HL + 4.
2$:     ld      d, h
        ld      e, l
        inc     de
        inc     de
        ld      a, (de)
        REVERSE
        ld      (de), a
        inc     de
        inc     de
        ld      a, (de)
        REVERSE
        ex      af, af'
        ld      a, (hl)
        REVERSE
        ld      (de), a
        ex      af, af'
        ld      (hl), a
        ret
