; The border: the sunset's bands carried out to the edges, and a ribbon that twists overhead.
;
; `border_lines` holds a colour for each scan line, from the interrupt to the end of the sea.
; The last is at the end of its page, and lasts until the next frame.

        .include "demo.inc"

LINES_ABOVE     = 62                    ; entries before the one for the picture's first line
LINES_BESIDE    = SEA_ROW * 8 + 14
FIRST_ENTRY     = 256 - LINES_BESIDE - LINES_ABOVE
PICTURE_ENTRY   = 256 - LINES_BESIDE
RIBBON_ENTRY    = PICTURE_ENTRY - 20

; A frame holds about 3,875 turns of an 18 T-state loop on a 48K, and 3,932 on a 128K.
LONG_FRAME      = 3904
JR_OPCODE       = 0x18

        .area   CODE

; Waits for the frame to begin, then sets the border for each line while the beam is flying
; back. A turn takes 224 T-states. The two samples that fall within the picture are a multiple
; of 8 apart, so contention delays only the first of the frame.
paint_border::
        call    play_until_interrupt
        ld      hl, (first_line)
        exx
        SAMPLE
next_line:
        SAMPLE
line_padding:
        nop                             ; with the next, becomes JR +0 for a line of 228
        nop
        jr      . + 2
        cp      #0
        SAMPLE
        nop
        nop
        jr      . + 2
        cp      #0
        SAMPLE
        exx
        ld      a, (hl)
        inc     l
        exx
        ld      c, a
        jr      nz, next_line
        SAMPLE
        exx
        ret

; Times a frame, and allows for a 128K's longer lines and its one line fewer above the picture.
; Returns just after an interrupt.
match_border_to_model::
        call    count_until_interrupt
        call    count_until_interrupt
        exx
        ld      de, #-LONG_FRAME
        add     hl, de
        exx
        ret     nc
        ld      a, #JR_OPCODE
        ld      (line_padding), a
        ld      hl, #first_line
        inc     (hl)
        ret

; Counts in HL'. As with `play_until_interrupt`, it is `interrupt` that returns.
count_until_interrupt:
        exx
        ld      hl, #0
        ei
1$:     inc     hl
        jr      1$

; Makes the whole border black. Corrupts everything.
clear_border::
        ld      hl, #border_lines
1$:     ld      (hl), #BLACK
        inc     l
        jr      nz, 1$
        ret

; Sets the border beside line A of the picture, if that is above the last entry, to colour E.
; Corrupts A and HL.
set_border_line::
        add     a, #PICTURE_ENTRY
        ret     c
        ld      h, #>border_lines
        ld      l, a
        ld      (hl), e
        ret

; Paints the thread `quarter` quarters of a turn ahead of step C, two lines thick.
        .macro  THREAD quarter, colour
        ld      a, c
        add     a, #quarter * 16
        and     #63
        ld      e, a
        ld      hl, #ribbon_wave
        add     hl, de
        ld      a, (hl)
        add     a, #RIBBON_ENTRY
        ld      l, a
        ld      h, b
        ld      (hl), #colour
        inc     l
        ld      (hl), #colour
        .endm

; Turns the ribbon's four threads a step further round each other.
weave_ribbon::
        WORK    600
        ld      hl, #border_lines + RIBBON_ENTRY
        xor     a
        .rept   16
        ld      (hl), a
        inc     l
        .endm
        ld      b, h
        ld      d, a
        ld      a, (frames)
        ld      c, a
        THREAD  0, CYAN
        THREAD  1, GREEN
        THREAD  2, YELLOW
        THREAD  3, RED
        ret

ribbon_wave:
        .db     7, 8, 8, 9, 10, 10, 11, 11, 12, 12, 13, 13, 13, 14, 14, 14
        .db     14, 14, 14, 14, 13, 13, 13, 12, 12, 11, 11, 10, 10, 9, 8, 8
        .db     7, 6, 6, 5, 4, 4, 3, 3, 2, 2, 1, 1, 1, 0, 0, 0
        .db     0, 0, 0, 0, 1, 1, 1, 2, 2, 3, 3, 4, 4, 5, 6, 6

first_line:     .dw     border_lines + FIRST_ENTRY
