; The commands, as BASIC gives them through 15619 and as they are typed at the prompt.

        .include "dos.inc"
        .include "tokens.inc"

COMMAND_ENTRY   = 0x3D03
LINES_END       = 0x40                  ; the high byte of no line's number

        .area   BASIC

; The command follows "REM :" in the line that is running.
command_from_basic::
        call    install
        ld      hl, #BASIC_GATE
        push    hl
        call    begin
        ld      a, (PPC + 1)
        inc     a
        ld      a, #FROM_EDIT_LINE
        jr      z, 1$
        ld      a, #FROM_PROGRAM
1$:     ld      (CALLER), a
        ld      hl, (CH_ADD)
2$:     call    skip_blanks
        cp      #ENTER
        jr      z, run_command
        inc     hl
        cp      #T_REM
        jr      nz, 2$
        call    skip_blanks
        inc     hl
        cp      #':
        jr      nz, 2$
; Runs the command at HL, and finishes.
run_command::
        ld      de, #0
        ld      (ERROR_CODE), de
        ld      a, #NAME_SIZE + 1
        ld      (MATCH_LENGTH), a
        xor     a
        ld      (VERIFYING), a
        ld      de, #finish
        push    de
        ld      de, (CH_ADD)
        push    de
        ld      de, (STKBOT)
        push    de
        call    copy_command
        pop     de
        ld      a, (de)
        cp      #ENTER
        jp      z, finish
        call    find_command
        ex      (sp), hl
        push    hl
        push    de
        ld      (CH_ADD), de
        call    read_arguments
        pop     de                      ; the copy goes, since loaders leave little room
        ld      hl, (STKBOT)
        basic   RECLAIM_1
        pop     hl
        ld      (CH_ADD), hl
        ret

; Returns in HL the routine for keyword A. Keeps DE.
find_command:
        ld      hl, #unserved_commands
        ld      bc, #commands - unserved_commands
        cpir
        jr      z, unserved_command
        ld      b, #(commands_end - commands) / 3
1$:     cp      (hl)
        inc     hl
        jr      z, 2$
        inc     hl
        inc     hl
        djnz    1$
        jp      nonsense
2$:     ld      a, (hl)
        inc     hl
        ld      h, (hl)
        ld      l, a
        ret

; A person is told. A program cannot go on, so it is stopped as by a jump that is not served.
unserved_command:
        ld      a, (CALLER)
        inc     a
        ld      a, #NEEDS_TR_DOS
        jp      nz, fail
        di
        ld      hl, #COMMAND_ENTRY
        jp      not_served

        .macro  command token, routine
        .db     token
        .dw     routine
        .endm

unserved_commands:
        .db     T_FORMAT, T_MOVE, T_COPY, T_PEEK, T_POKE, T_OPEN, T_CLOSE, T_GO_TO
commands:
        command T_RUN, run
        command T_LOAD, load
        command T_VERIFY, verify
        command T_MERGE, merge_program
        command T_SAVE, save
        command T_ERASE, erase_files
        command T_NEW, rename
        command T_CAT, cat
        command T_LIST, list
        command T_RETURN, back_to_basic
        command 0x2A, set_default_drive ; *
commands_end:

run:
        call    load_any
        jr      z, start_program
        cp      #'C
        ret     nz
        ld      sp, (CALLER_SP)
        ld      bc, (GIVEN_ADDRESS)
        push    bc
        ld      hl, #BASIC_GATE         ; the code may start in BASIC's ROM
        push    hl
        jp      return_to_caller

; BASIC that was saved with no LINE has 0 there, and LOAD does not start it.
load:
        call    load_any
        ret     nz
        call    saved_line
        ld      a, d
        or      e
        jr      nz, start_program
        call    clear_screen
back_to_basic:
        call    tidy_basic
        jp      report_to_basic

start_program::
        call    saved_line
        ld      (NEWPPC), de
        xor     a
        ld      (NSPPC), a
        call    clear_screen
        call    tidy_basic
        ld      hl, #STMT_RET
        jp      leave_for

; Returns in DE the line in the trailer of the program just loaded, or 0.
saved_line:
        ld      hl, (E_LINE)
        inc     hl
        ld      e, (hl)
        inc     hl
        ld      d, (hl)
        ld      a, d
        cp      #LINES_END
        ret     c
        ld      de, #0
        ret

tidy_basic:
        basic   SET_MIN
        ld      0 (iy), #0xFF           ; ERR_NR
        set     RUNNING, FLAGS - ERR_NR (iy)
        ret

verify:
        ld      a, #0xFF
        ld      (VERIFYING), a
; Loads `boot` if no name was given. Returns the type, and Z for BASIC.
load_any:
        ld      a, (FILE_NAME)
        or      a
        ld      hl, #boot_name
        ld      c, #4
        call    z, set_name
        ld      a, (FILE_TYPE)
        push    af
        cp      #'D
        jr      z, 1$
        call    load_file
        jr      2$
1$:     call    load_array
2$:     pop     af
        cp      #'B
        ret

boot_name:
        .ascii  "boot"

save:
        ld      a, (FILE_NAME)
        call    expect_name
        ld      a, (FILE_TYPE)
        cp      #'B
        jr      nz, 1$
        call    refuse_existing
        jp      save_program
1$:     ld      hl, #LOAD_MODE
        cp      #'D
        ld      a, (hl)
        jr      nz, 2$
        or      a
        jr      nz, 2$
        basic   REPORT_2
2$:     cp      #ADDRESS_AND_LENGTH
        jp      nz, nonsense
        call    refuse_existing
        ld      hl, (GIVEN_ADDRESS)
        ld      de, (GIVEN_LENGTH)
        jp      save_bytes

; NEW "new name","old name"
rename:
        ld      a, (NEW_NAME)
        call    expect_name
        jp      rename_file

; A is a name's first byte, which must not be one that ends the catalogue or marks an erased file.
expect_name:
        cp      #ERASED + 1
        ret     nc
        jp      nonsense

cat:
        call    select_named_drive
        ld      a, (STREAM)
        jp      print_catalogue

list:
        call    select_named_drive
        ld      a, (STREAM)
        jp      print_long_catalogue

set_default_drive:
        call    select_named_drive
        ld      a, (DRIVE)
        ld      (DEFAULT_DRIVE), a
        ret

; Where only a drive is wanted, its letter needs no colon.
select_named_drive:
        ld      hl, #FILE_NAME
        jp      select_drive_by_letter
