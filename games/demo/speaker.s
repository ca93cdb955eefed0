; The voice: one pulse wave that keeps its pitch while the program does other things.
;
; It is sampled three times a scan line, at 46,875 Hz, and owns the alternate registers:
;
;       HL'  phase      DE'  step added for each sample
;       B'   duty: the speaker is on while H' is below it       C'  border colour
;
; Other code cannot stop that often. It runs in short stretches between the wave's edges, and
; declares the length of each with WORK so that the phase can be moved on to match.

        .include "demo.inc"
        .area   CODE

; The body of WORK. IY points into the run of additions that ends at `reserved`.
reserve::
        exx
wait_for_room:                          ; 75 T-states a turn
        add     hl, de
        ld      a, h
        cp      b
        jp      c, 1$
        ld      a, c
        out     (ULA), a
        ld      a, h                    ; the next edge is where the phase wraps
        jp      2$
1$:     ld      a, c
        or      #SPEAKER
        out     (ULA), a
        ld      a, h
        sub     b                       ; the next edge is where it reaches the duty
2$:     add     a, #0
work_reach = . - 1                      ; how far H' moves in the longest stretch of work
        jp      c, wait_for_room
        jp      (iy)
        .rept   LONGEST_WORK - 1
        add     hl, de
        .endm
reserved::
        exx
        ret

; Starts the voice off silent, and the border black.
prepare_voice::
        exx
        ld      bc, #BLACK
        ld      d, b
        ld      e, b
        exx
        ret

; Sets the pitch from the entry of `pitches` at HL. Corrupts A, DE and HL.
set_pitch::
        ld      e, (hl)
        inc     hl
        ld      d, (hl)
        inc     hl
        ld      a, (hl)
        ld      (work_reach), a
        push    de
        exx
        pop     de
        exx
        ret

; Plays until the next frame begins. It returns 58 T-states into it, give or take 6.
play_until_interrupt::
        exx
        ei
1$:     SAMPLE
        jr      . + 2
        nop
        nop
        jp      1$

; Interrupts are enabled only in a loop that waits for one. This returns to the loop's caller.
interrupt::
        pop     af
        exx
        ret
