; The names of the notes, from C3 to G5. Cs is C sharp, and C4 is middle C.

__              = 0                     ; hold the last note
xx              = 1                     ; silence
END             = 2
FIRST_NOTE      = 3

        .macro  NUMBER_NOTE letter, digit
        letter'digit = note
        note = note + 1
        .endm

        note = FIRST_NOTE
        .irp    octave, 3, 4, 5
        .irp    name, C, Cs, D, Ds, E, F, Fs, G, Gs, A, As, B
        NUMBER_NOTE name, octave
        .endm
        .endm
