; Plays an Effect. Its noise is the bytes of the ROM, which leaves the game's random numbers alone.

ULA             = 0xFE
PERIOD          = 0
SLIDE           = 1
TONES           = 2
WAVES           = 3
NOISE           = 4
NOISE_SOURCE    = 0x0400

        .area   _FAST

_sound_effect::
        push    hl
        pop     iy
        call    speaker_bits
        ld      (toggle + 1), a
        ld      hl, #NOISE_SOURCE
        ld      e, PERIOD (iy)
        ld      b, TONES (iy)
1$:     ld      d, WAVES (iy)
2$:     call    half_wave
        call    half_wave
        dec     d
        jr      nz, 2$
        ld      a, e
        add     a, SLIDE (iy)
        ld      e, a
        djnz    1$
        ret

half_wave:
        ld      a, c
toggle: xor     #0
        ld      c, a
        out     (ULA), a
        ld      a, (hl)
        inc     hl
        res     5, h
        and     NOISE (iy)
        add     a, e
        sub     #4                      ; what the rest of this takes
        ret     c
        ret     z
1$:     nop
        nop
        nop
        nop
        dec     a
        jr      nz, 1$
        ret
