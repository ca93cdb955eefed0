; What effects and tunes share.

SPEAKER_BIT     = 0x10

        .area   _FAST

; Returns the border in C, and in A the bit that moves the speaker, or 0 when muted.
speaker_bits::
        ld      a, (border_colour)
        ld      c, a
        ld      a, (_sound_muted)
        dec     a
        and     #SPEAKER_BIT
        ret

        .area   _DATA
_sound_muted::
        .ds     1
