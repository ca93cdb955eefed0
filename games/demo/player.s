; The saucer and its beam. They are drawn with XOR, so drawing them again rubs them out.

        .include "demo.inc"

RIGHTMOST       = 256 - SAUCER_WIDTH
LOWEST          = SKY_BOTTOM - SAUCER_HEIGHT - 8        ; only the beam reaches the last row
BEAM_FRAMES     = 20                    ; how long the beam stays on after fire is let go

; The parts in `saucer_art`, by where they go in `saucer_shapes`. Each has four copies there,
; two pixels apart, and each kind of part keeps to one page.
PART_ROWS       = 4
COPY_BYTES      = 4 * PART_ROWS
PART_BYTES      = 4 * COPY_BYTES
FACES           = 0                     ; the RIGHT and LEFT bits of `controls` choose one
BLINKING        = 3
HULLS           = 4 * PART_BYTES
HULL_COUNT      = 3
DOME            = 7 * PART_BYTES
BEAM            = 8 * PART_BYTES
PART_COUNT      = 9
RING_SPACING    = 4

        .area   CODE

; Obeys `controls`.
move_player::
        WORK    260
        ld      a, (controls)
        ld      c, a
        ld      a, (player_x)
        bit     RIGHT, c
        jr      z, 1$
        cp      #RIGHTMOST
        jr      nc, 1$
        add     a, #2
1$:     bit     LEFT, c
        jr      z, 2$
        cp      #2
        jr      c, 2$
        sub     #2
2$:     ld      (player_x), a

        ld      a, (player_y)
        bit     DOWN, c
        jr      z, 3$
        cp      #LOWEST
        adc     a, #0
3$:     bit     UP, c
        jr      z, 4$
        or      a
        jr      z, 4$
        dec     a
4$:     ld      (player_y), a

        ld      hl, #beam_timer
        bit     FIRE, c
        jr      nz, fire_beam
        ld      a, (hl)
        sub     #1
        adc     a, #0                   ; stop at zero
        ld      (hl), a
        ret

fire_beam::
        ld      (hl), #BEAM_FRAMES
        ld      a, (previous_controls)
        bit     FIRE, a
        ret     nz
        ld      a, (beams)
        add     a, #1
        daa
        ld      (beams), a
        ld      hl, #beam_effect
        ld      (effect_position), hl
        ret

; Rubs out the saucer, and draws it as it now is.
draw_player::
        call    xor_player
place_player::
        WORK    340
        ld      a, (player_y)
        ld      (drawn_line), a
        ld      a, (player_x)
        rrca
        rrca
        rrca
        ld      b, a
        and     #31
        ld      (drawn_column), a
        ld      a, b
        and     #0xC0
        rrca
        rrca
        ld      (drawn_copy), a

        ld      a, (frames)
        ld      c, a
        cpl
        and     #0x78                   ; blink for 8 frames in 128
        ld      a, #BLINKING
        jr      z, 1$
        ld      a, (controls)
        and     #(1 << RIGHT) + (1 << LEFT)
1$:     rrca
        rrca
        ld      (drawn_face), a

        ld      a, c
        and     #7
        jr      nz, 3$
        ld      a, (drawn_hull)
        sub     #PART_BYTES
        jr      nc, 2$
        ld      a, #(HULL_COUNT - 1) * PART_BYTES
2$:     ld      (drawn_hull), a

3$:     ld      a, (beam_timer)
        or      a
        jr      z, 4$
        ld      a, c
        cpl                             ; the rings rise
        rrca
        and     #RING_SPACING - 1
        inc     a
4$:     ld      (drawn_beam), a

; Points DE at the right copy of the part that is A bytes into the page of `parts`.
        .macro  SHAPE parts
        ld      hl, #drawn_copy
        add     a, (hl)
        ld      e, a
        ld      d, #>(saucer_shapes + parts)
        .endm

; Draws the part at DE from column C of line B, with its rows `spacing` lines apart, and leaves
; B at the line below it.
        .macro  XOR_PART spacing
        .rept   PART_ROWS
        ld      h, #>sky_lines
        ld      l, b
        ld      a, (hl)
        inc     h
        ld      h, (hl)
        add     a, c
        ld      l, a
        .irp    last, 0, 0, 0, 1
        ld      a, (de)
        xor     (hl)
        ld      (hl), a
        inc     e
        .ifeq   last
        inc     l
        .endif
        .endm
        .rept   spacing
        inc     b
        .endm
        .endm
        .endm

xor_player::
        ld      bc, (drawn_column)
        ld      a, #<DOME
        SHAPE   DOME
        call    xor_part
        ld      a, (drawn_face)
        SHAPE   FACES
        call    xor_part
        ld      a, (drawn_hull)
        SHAPE   HULLS
        call    xor_part
        ld      a, (drawn_beam)
        or      a
        ret     z
        add     a, b
        ld      b, a
        WORK    730
        ld      a, (drawn_copy)
        ld      e, a
        ld      d, #>(saucer_shapes + BEAM)
        XOR_PART RING_SPACING
        ret

xor_part::
        WORK    700
        XOR_PART 1
        ret

; Fills `saucer_shapes`, and draws the saucer for the first time.
prepare_player::
        ld      hl, #saucer_art
        ld      de, #saucer_shapes
        ld      b, #PART_COUNT
1$:     push    bc
        push    de
        call    widen_part
        ex      (sp), hl
        call    shift_part
        pop     hl
        pop     bc
        djnz    1$
        jp      place_player

; Copies a part from HL to DE with a blank byte after each row, and moves both past it.
widen_part::
        ld      a, #PART_ROWS
1$:     ld      bc, #SAUCER_WIDTH / 8
        ldir
        ex      de, hl
        ld      (hl), b
        ex      de, hl
        inc     de
        dec     a
        jr      nz, 1$
        ret

; Makes three more copies at DE from the one at HL, each two pixels right of the one before.
shift_part::
        ld      b, #3 * COPY_BYTES
        ld      c, #0
1$:     ld      a, b
        and     #3
        jr      nz, 2$
        ld      c, a                    ; nothing shifts into the start of a row
2$:     ld      a, (hl)
        rr      c
        rra
        rr      c
        rra
        ld      (de), a
        ld      c, (hl)
        inc     hl
        inc     de
        djnz    1$
        ret

; The saucer's top left corner, in pixels. It is drawn at the even column at or before this.
player_x::      .db     116
player_y::      .db     32
beam_timer::    .db     0               ; frames until the beam goes off
beams::         .db     0               ; presses of fire, in BCD

; What is on the screen now.
drawn_column:   .db     0
drawn_line:     .db     0
drawn_copy:     .db     0               ; these three are offsets into `saucer_shapes`
drawn_face:     .db     0
drawn_hull:     .db     0
drawn_beam:     .db     0               ; lines from the hull to the first ring, or 0 if off
