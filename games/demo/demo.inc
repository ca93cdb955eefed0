; The hardware, the layout of the picture, and the macros that keep the tune in time.

ULA             = 0xFE
SPEAKER         = 0x10
KEMPSTON        = 0x1F
SCREEN          = 0x4000
ATTRIBUTES      = 0x5800
CHARS           = 0x5C36

BLACK           = 0
BLUE            = 1
RED             = 2
MAGENTA         = 3
GREEN           = 4
CYAN            = 5
YELLOW          = 6
WHITE           = 7
PAPER           = 8                     ; multiplies a colour
BRIGHT          = 0x40

; The bits of `controls`, which are a Kempston stick's.
RIGHT           = 0
LEFT            = 1
DOWN            = 2
UP              = 3
FIRE            = 4

; The picture, in rows of cells.
DUSK_ROW        = 10                    ; the saucer flies above it
ISLAND_ROW      = 13
SEA_ROW         = 16
LOGO_ROW        = 18
PANEL_ROW       = 23

SKY_BOTTOM      = DUSK_ROW * 8
SKY_COLOUR      = BRIGHT + WHITE
SUN_COLUMN      = 12
LIGHTHOUSE_COLUMN = 24

SAUCER_WIDTH    = 24
SAUCER_HEIGHT   = 12
BEAM_HEIGHT     = 16

; Plays one sample, in 45 T-states. The voice's registers must be switched in: see speaker.s.
        .macro  SAMPLE
        add     hl, de
        ld      a, h
        cp      b
        sbc     a, a
        and     #SPEAKER
        or      c
        out     (ULA), a
        .endm

; The longest stretch of work, in samples. Half a cycle of the highest note must be longer.
LONGEST_WORK    = 13

; Declares that the code from here to the next WORK takes about `t_states`, at most 730.
; Waits, if need be, until the speaker has no edge due in that time. Corrupts AF and IY.
; `reserve` takes 121 T-states and 11 for each sample, which leaves 64 of a sample's 74.67.
        .macro  WORK t_states
        samples = (t_states + 121 + 32) / 64
        .ifgt   samples - LONGEST_WORK
        .error  1
        .endif
        ld      iy, #reserved - (samples - 1)
        call    reserve
        .endm
