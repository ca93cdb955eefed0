; What the drawing routines agree on. view.h and wire.h say the same to C.

VIEW_COLUMNS    = 28
VIEW_ROWS       = 14
VIEW_WIDTH      = VIEW_COLUMNS * 8
VIEW_HEIGHT     = VIEW_ROWS * 8

; Two aligned pages, above aliens_TOP.
STEPS           = 0xFA00
VERTICES        = 0xFB00

; STEPS has a level for each power of two feet, of three vectors: east, up and north.
LEVEL_SIZE      = 18
VECTOR_SIZE     = 6

; A Vertex. If it is out of view, its line is OUTSIDE plus a bit for each plane that it is beyond.
VERTEX_X        = 0
VERTEX_Y        = 2
VERTEX_Z        = 4
VERTEX_PIXEL    = 6
VERTEX_LINE     = 7
VERTEX_SIZE     = 8
OUTSIDE         = 0x80
BEYOND_RIGHT    = 1
BEYOND_LEFT     = 2
BEYOND_TOP      = 4
BEYOND_BOTTOM   = 8
BEYOND_ANY      = 15

; The assembler has no names for the halves of IX and IY. These make the next H or L mean one.
        .macro  OF_IX
        .db     0xDD
        .endm

        .macro  OF_IY
        .db     0xFD
        .endm

        .macro  NEGATE high, low
        xor     a
        sub     low
        ld      low, a
        sbc     a, a
        sub     high
        ld      high, a
        .endm
