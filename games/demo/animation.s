; What need not happen every frame: the stars, the panel and the scene's small movements.
; They take turns, one to a frame.

        .include "demo.inc"

PANEL_CELL      = SCREEN + (PANEL_ROW / 8) * 2048 + (PANEL_ROW % 8) * 32
SCORE_CELL      = PANEL_CELL + 6
BEAMS_CELL      = PANEL_CELL + 30
LAMP_ATTRIBUTE  = ATTRIBUTES + 32 * ISLAND_ROW + LIGHTHOUSE_COLUMN + 3
LOGO_ATTRIBUTES = ATTRIBUTES + 32 * LOGO_ROW

        .area   CODE

animate_scene::
        WORK    110
        ld      hl, #turn
        inc     (hl)
        ld      a, (hl)
        and     #7
        add     a, a
        ld      e, a
        ld      d, #0
        ld      hl, #turns
        add     hl, de
        ld      a, (hl)
        inc     hl
        ld      h, (hl)
        ld      l, a
        jp      (hl)

turns:  .dw     update_next_star, lights, update_next_star, print_score
        .dw     update_next_star, lights, update_next_star, beams_and_sea

print_score::
        ld      hl, #SCORE_CELL
        ld      bc, (score + 1)
        call    print_digits
        ld      bc, (score)
        jr      print_digits

beams_and_sea::
        call    shimmer
        ld      hl, #BEAMS_CELL
        ld      bc, (beams)

; Prints the two BCD digits of C at HL, and moves HL past them.
print_digits::
        WORK    690
        ld      a, c
        rrca
        rrca
        rrca
        rrca
        call    1$
        ld      a, c
1$:     and     #15
        add     a, #'0
        jp      print_character

; The lighthouse shines left, then right. A ray is hidden by giving it the sky's colour.
turn_lamp::
        ld      hl, #0x0101 * (RED * PAPER + YELLOW)
        ld      de, #0x0101 * (RED * PAPER + RED)
        ld      a, (frames)
        and     #64
        jr      z, 1$
        ex      de, hl
1$:     ld      (LAMP_ATTRIBUTE - 2), hl
        ld      (LAMP_ATTRIBUTE + 1), de
        ret

; Swaps one line of the sun's reflection for the same line of its other picture.
shimmer::
        WORK    500
        ld      a, (ripple)
        add     a, #7                   ; odd, so that all 16 lines come up in a scattered order
        and     #15
        ld      (ripple), a
        ld      e, a
        and     #7
        add     a, #SEA_ROW * 8
        ld      b, a
        ld      c, #SUN_COLUMN
        call    byte_address
        push    hl
        ld      l, e
        ld      h, #0
        add     hl, hl
        add     hl, hl
        add     hl, hl
        ld      de, #reflection_art + 2
        add     hl, de
        pop     de
        .rept   8
        ldi
        .endm
        ret

; Turns the lamp, and moves a slanting gleam along the logo, which it crosses every 256 turns.
lights::
        WORK    220
        call    turn_lamp
        ld      a, (turn)
        rrca
        rrca
        and     #63
        sub     #16
        cp      #28
        ret     nc
        ld      c, a
        WORK    360
        ld      a, c
        add     a, #<(LOGO_ATTRIBUTES + 3)
        ld      l, a
        ld      h, #>LOGO_ATTRIBUTES
        ld      de, #covered_colours
        ld      bc, #30
        .rept   4
        ld      a, (de)
        ld      (hl), a
        inc     hl
        ld      a, (hl)
        ld      (de), a
        ld      (hl), #BRIGHT + WHITE
        inc     de
        add     hl, bc
        .endm
        ret

turn:                   .db     0
ripple:                 .db     0
covered_colours:        .db     0, 0, 0, 0      ; what the gleam hides in each row of the logo
