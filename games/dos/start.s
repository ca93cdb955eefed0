; Reset, and making room for the variables under a BASIC that is already running.

        .include "dos.inc"

BASIC_48        = 0x10                  ; for PAGING
WHITE           = 7
BLACK_ON_WHITE  = 0x38
CHANNELS        = VARIABLES + VARIABLES_SIZE
CHANNELS_SIZE   = 21
STREAMS_SIZE    = 14
GRAPHICS_SIZE   = 21 * 8
GRAPHICS        = 0x10000 - GRAPHICS_SIZE
END_OF_GOSUBS   = 0x3E00
; The first byte of BASIC's channels, which stays here unless an Interface 1 has moved them.
NO_INTERFACE_1  = 0xF4
TWO_SIDES_OF_80 = 0x83

        .area   BASIC

; Leaves the machine as 48 BASIC's own start does, with paging open, and runs `boot`.
reset::
        ld      bc, #PAGING
        ld      a, #BASIC_48
        out     (c), a
        ld      a, #WHITE
        out     (ULA), a
        ld      a, #0x3F
        ld      i, a
        ld      hl, #0
        ld      sp, hl
        ld      bc, #0xC000 / 8 / 256   ; B is 0, for 256 turns
1$:     push    hl
        push    hl
        push    hl
        push    hl
        djnz    1$
        dec     c
        jr      nz, 1$

        ld      sp, #GRAPHICS
        ld      hl, #END_OF_GOSUBS
        push    hl
        ld      hl, #MAIN_4
        push    hl
        ld      (ERR_SP), sp
        ld      iy, #ERR_NR
        call    set_variables
        ld      hl, #basic_settings
        call    apply_settings
        ld      hl, #LETTER_SHAPES
        ld      de, #GRAPHICS
        ld      bc, #GRAPHICS_SIZE
        basic   COPY_BYTES
        ld      hl, #CHANNEL_TABLE
        ld      de, #CHANNELS
        ld      c, #CHANNELS_SIZE
        basic   COPY_BYTES
        ld      hl, #STREAM_TABLE
        ld      de, #STRMS
        ld      c, #STREAMS_SIZE
        basic   COPY_BYTES
        basic   SET_MIN
        set     1, FLAGS - ERR_NR (iy)  ; the printer's position is set as if it were in use
        basic   CLEAR_PRB
        call    restore
        jp      boot

install_for_caller::
        call    install
        pop     hl
        push    hl
        ld      a, h
        cp      #0x40
        ret     nc
        jp      BASIC_GATE

; Moves BASIC up for the variables, unless that has been done. Until then the gate is a byte of
; BASIC's channels, and `call_basic` would write on its program.
install::
        ld      hl, (CHANS)
        ld      de, #-CHANNELS
        add     hl, de
        ret     c
        ld      hl, #BASIC_GATE
        ld      a, (hl)
        ld      (hl), #RET_OPCODE
        push    af
        call    1$
        pop     af
        ld      (BASIC_GATE + VARIABLES_SIZE), a
        call    set_variables
        jp      restore
1$:     ld      hl, #dos_gate
        push    hl
        ld      hl, #MAKE_ROOM
        push    hl
        ld      hl, #VARIABLES - 1
        ld      bc, #VARIABLES_SIZE
        jp      BASIC_GATE

set_variables:
        ld      hl, #VARIABLES
        ld      b, #VARIABLES_SIZE
        xor     a
1$:     ld      (hl), a
        inc     hl
        djnz    1$
        call    select_drive
        ld      hl, #dos_settings
; HL is a list of addresses, each with a word for it, and then 0.
apply_settings:
        ld      e, (hl)
        inc     hl
        ld      d, (hl)
        inc     hl
        ld      a, d
        or      a
        ret     z
        ldi
        ldi
        jr      apply_settings

dos_settings:
        .dw     VARIABLES, NO_INTERFACE_1
        .dw     BASIC_GATE, RET_OPCODE
        .dw     DRIVE_MODES, TWO_SIDES_OF_80 * 0x101
        .dw     DRIVE_MODES + 2, TWO_SIDES_OF_80 * 0x101
        .dw     STEP_RATES, RESTORE * 0x101
        .dw     STEP_RATES + 2, RESTORE * 0x101
        .dw     MATCH_LENGTH, NAME_SIZE + 1
        .dw     BUFFER_CLOSED, 0xFF
        .dw     STARTED, MARK
        .dw     0

PROGRAM         = CHANNELS + CHANNELS_SIZE

basic_settings:
        .dw     KSTATE, 0xFF
        .dw     KSTATE + 4, 0xFF
        .dw     REPDEL, 35 | (5 << 8)   ; and REPPER
        .dw     CHARS, 0x3C00
        .dw     RASP, 64
        .dw     ERR_NR, 0xFF
        .dw     NSPPC, 0xFF
        .dw     PPC, -2
        .dw     BORDCR, BLACK_ON_WHITE
        .dw     VARS, PROGRAM
        .dw     CHANS, CHANNELS
        .dw     PROG, PROGRAM
        .dw     DATADD, PROGRAM - 1
        .dw     E_LINE, PROGRAM + 1
        .dw     PROGRAM, END_OF_VARS
        .dw     DF_SZ, 2
        .dw     UDG, GRAPHICS
        .dw     ATTR_P, BLACK_ON_WHITE
        .dw     RAMTOP, GRAPHICS - 1
        .dw     P_RAMT, 0xFFFF
        .dw     0
