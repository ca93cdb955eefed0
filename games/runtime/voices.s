; Two pulse waves, which take turns at the speaker 27,344 times a second. A turn of the loop is
; 128 T-states and its OUTs are a multiple of eight apart, so contention does not bend the pitch.

ULA             = 0xFE
STEP            = 0                     ; the fields of a Voice
PHASE           = 2
WIDTH           = 4
VOICE_SIZE      = 5
NARROWEST       = 12

        .area   _FAST

; Sounds `voices` for A ticks of 256 turns.
_voices_play::
        ld      (ticks), a
        call    speaker_bits
        ld      (melody_bit + 1), a
        ld      (bass_bit + 1), a
        ld      hl, (_voices + PHASE)
        ld      de, (_voices + STEP)
        ld      b, #0
        ld      a, c
        exx
        ld      c, a
        ld      hl, (_voices + VOICE_SIZE + PHASE)
        ld      de, (_voices + VOICE_SIZE + STEP)
        exx
tick:
        ld      a, (_voices + WIDTH)
        call    fade
        ld      (_voices + WIDTH), a
        ld      (melody_width + 1), a
        ld      a, (_voices + VOICE_SIZE + WIDTH)
        call    fade
        ld      (_voices + VOICE_SIZE + WIDTH), a
        ld      (bass_width + 1), a
turn:
        exx
        add     hl, de
        ld      a, h
bass_width:
        cp      #0
        sbc     a, a
bass_bit:
        and     #0
        or      c
        out     (ULA), a
        exx
        nop
        add     hl, de
        ld      a, h
melody_width:
        cp      #0
        sbc     a, a
melody_bit:
        and     #0
        or      c
        out     (ULA), a
        or      #0                      ; seven T-states
        djnz    turn

        ld      a, (ticks)
        dec     a
        ld      (ticks), a
        jr      nz, tick
        ld      (_voices + PHASE), hl
        exx
        ld      (_voices + VOICE_SIZE + PHASE), hl
        ld      a, c
        out     (ULA), a
        ret

; A narrowing pulse sounds like a plucked string dying away.
fade:
        cp      #NARROWEST
        ret     c
        sub     #2
        ret

        .area   _DATA
_voices::
        .ds     2 * VOICE_SIZE
ticks:
        .ds     1
