; The fields of a Thing, as in things.h. Things lie on multiples of their size.
U_LOW           = 0
U_HIGH          = 1
V_LOW           = 2
V_HIGH          = 3
Z_LOW           = 4
Z_HIGH          = 5
FLAGS           = 6
BOUNDS          = 8
ART             = 12
THING_SIZE      = 16
MOVERS          = 20

SOLID_BIT       = 0
CHANGED_BIT     = 1

; Bounds on the screen, in columns of eight pixels and in lines. Right and bottom lie outside.
LEFT            = 0
RIGHT           = 1
TOP             = 2
BOTTOM          = 3
BOUNDS_SIZE     = 4

; Lines are counted from above the screen, so that a tall thing needs no sign.
TOP_LINE        = 80
VIEW_LINES      = 168
COLUMNS         = 32

; The walls and scenery, line after line.
BACKDROP        = 0x5B00

CANVAS_COLUMNS  = 8
CANVAS_LINES    = 64

; Moves HL from any field of a thing to the start of the next.
        .macro  NEXT_THING
        ld      a, l
        or      #THING_SIZE - 1
        ld      l, a
        inc     hl
        .endm
