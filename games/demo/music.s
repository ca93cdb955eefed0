; Plays the tune, and the effects that borrow its voice.

        .include "demo.inc"
        .include "notes.inc"

LONG_QUAVER     = 12                    ; frames
SHORT_QUAVER    = 8
PLUCK_DUTY      = 112                   ; of 256. The pulse then narrows, which sounds as a fade
EFFECT_DUTY     = 128

        .area   CODE

; Moves the tune on by a frame, and sets the voice from it or from the effect.
advance_music::
        WORK    110
        ld      hl, #tune_duty
        ld      a, (hl)
        rrca
        rrca
        rrca
        rrca
        and     #15
        neg
        add     a, (hl)
        ld      (hl), a
        ld      hl, #quaver_timer
        dec     (hl)
        call    z, next_quaver

        WORK    260
        ld      hl, (effect_position)
        ld      a, (hl)
        cp      #END
        jr      z, 1$
        inc     hl
        ld      (effect_position), hl
        ld      b, #EFFECT_DUTY
        or      a
        jr      nz, sound_note
        ret
1$:     ld      a, (tune_duty)
        ld      b, a
        ld      a, (tune_note)

; Sounds note A with duty B.
sound_note::
        ld      e, a
        ld      d, #0
        ld      hl, #pitches - 3 * FIRST_NOTE
        add     hl, de
        add     hl, de
        add     hl, de
        ld      a, b
        exx
        ld      b, a
        exx
        jp      set_pitch

next_quaver::
        WORK    180
        ld      a, (quaver_length)
        xor     #LONG_QUAVER ^ SHORT_QUAVER
        ld      (quaver_length), a
        ld      (quaver_timer), a
        ld      hl, (tune_position)
        ld      a, (hl)
        cp      #END
        jr      nz, 1$
        ld      hl, #tune
        ld      a, (hl)
1$:     inc     hl
        ld      (tune_position), hl
        ld      hl, #tune_duty
        or      a
        ret     z
        ld      (hl), #0
        cp      #xx
        ret     z
        ld      (hl), #PLUCK_DUTY
        ld      (tune_note), a
        ret

; For each note, the phase's step for a sample, and how far its high byte moves during the
; longest stretch of work. The steps listed are for the octave from C8, in equal temperament
; with A4 at 440 Hz: 65,536 times the frequency, over 46,875.
pitches::
        note = FIRST_NOTE
        .irp    octaves_down, 5, 4, 3
        .irp    top, 5852, 6200, 6569, 6960, 7374, 7812, 8277, 8769, 9290, 9843, 10428, 11048
        .ifle   note - G5
        step = ((top >> (octaves_down - 1)) + 1) / 2
        .dw     step
        .db     (step * LONGEST_WORK + 255) / 256
        .endif
        note = note + 1
        .endm
        .endm

no_effect:              .db     END

tune_position::         .dw     tune
tune_note::             .db     C4
tune_duty:              .db     0
quaver_length:          .db     SHORT_QUAVER
quaver_timer:           .db     1
effect_position::       .dw     no_effect       ; point it at an effect to play that
