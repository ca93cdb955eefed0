; The Kempston stick, and Q, A, O, P and SPACE.

        .include "demo.inc"
        .area   CODE

; With no interface, the stick's port reads whatever the ULA is fetching, which is 0xFF above
; the picture. Call this just after an interrupt.
detect_stick::
        xor     a
        in      a, (KEMPSTON)
        inc     a
        ret     nz
        ld      (stick_mask), a
        ret

; Shifts a key into C, as 0 if it is down. `position` counts from 1 at the keyboard's edge.
        .macro  KEY half_row, position
        ld      a, #half_row
        in      a, (ULA)
        .rept   position
        rra
        .endm
        rl      c
        .endm

; Sets `controls`, and keeps the last frame's in `previous_controls`.
read_controls::
        WORK    280
        ld      a, (controls)
        ld      (previous_controls), a
        ld      c, #0xFF
        KEY     0x7F, 1                 ; SPACE
        KEY     0xFB, 1                 ; Q
        KEY     0xFD, 1                 ; A
        KEY     0xDF, 2                 ; O
        KEY     0xDF, 1                 ; P
        xor     a
        in      a, (KEMPSTON)
        ld      hl, #stick_mask
        and     (hl)
        ld      b, a
        ld      a, c
        cpl
        or      b
        ld      (controls), a
        ret

controls::              .db     0
previous_controls::     .db     0
stick_mask:             .db     0x1F
