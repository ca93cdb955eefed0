; The tune, a bar to a line in swung quavers, and the effects, which play a note a frame.
; There is one voice, so the bass takes the first beat and the melody answers it.

        .include "notes.inc"
        .area   CODE

tune::
        .db     G3, D4, G4, B4, D5, __, B4, D5
        .db     E3, E5, D5, B4, G4, __, B4, __
        .db     C3, E4, G4, C5, E5, __, D5, C5
        .db     D3, B4, A4, Fs4, A4, __, D3, Fs3
        .db     G3, D4, G4, B4, D5, __, B4, D5
        .db     B3, Fs5, E5, D5, B4, __, D5, __
        .db     C3, E5, C5, A4, D3, B4, A4, Fs4
        .db     G4, __, D3, xx, G3, __, A3, B3

        .db     C3, G4, E5, __, E5, D5, C5, E5
        .db     D3, A4, Fs5, __, Fs5, E5, D5, C5
        .db     B3, Fs4, D5, __, D5, C5, B4, D5
        .db     E3, Gs4, B4, D5, E5, __, E3, Gs3
        .db     A3, E4, C5, __, C5, B4, A4, C5
        .db     C3, Ds4, G4, C5, Ds5, __, D5, C5
        .db     D3, B4, D5, B4, D3, A4, C5, Fs4
        .db     G4, __, __, __, xx, xx, D3, Fs3
        .db     END

beam_effect::
        .db     G5, D5, B4, G4, D4, B3, G3, B3, D4, G4, B4, D5, END

catch_effect::
        .db     B4, __, D5, __, G5, __, D5, __, G5, __, __, __, END
