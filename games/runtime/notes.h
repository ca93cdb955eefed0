// The names of notes for a Tune. Cs is C sharp, and C4 is middle C.
#ifndef NOTES_H
#define NOTES_H

#define OCTAVE(n) C##n, Cs##n, D##n, Ds##n, E##n, F##n, Fs##n, G##n, Gs##n, A##n, As##n, B##n

enum {
    OCTAVE(2),
    OCTAVE(3),
    OCTAVE(4),
    OCTAVE(5),
    OCTAVE(6),
    __, // hold the last note
    xx, // silence
    END,
};

#endif
