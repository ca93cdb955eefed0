; Reading a command's arguments into the variables. All commands take the one form:
;
;   [#stream[,]] [name[,name]] [CODE [address[,length]] | SCREEN$ | DATA a() | LINE number | #]

        .include "dos.inc"
        .include "tokens.inc"

SCREEN          = 0x4000
SCREEN_SIZE     = 6912
UPPER_SCREEN    = 2

        .area   BASIC

; CH_ADD is at the command's keyword. With no name, FILE_NAME begins with 0.
read_arguments::
        ld      hl, #0
        ld      (START_LINE), hl
        ld      (GIVEN_ADDRESS), hl
        ld      (GIVEN_LENGTH), hl
        xor     a
        ld      (LOAD_MODE), a
        ld      (FILE_NAME), a
        ld      (NEW_NAME), a
        ld      a, #'B
        ld      (FILE_TYPE), a
        ld      a, #UPPER_SCREEN
        ld      (STREAM), a
        ld      a, (DEFAULT_DRIVE)
        call    select_drive

        basic   NEXT_CHAR
        cp      #'#
        jr      nz, 1$
        call    next_number
        ld      a, c
        ld      (STREAM), a
        call    skip_comma
1$:     cp      #ENTER
        ret     z
        call    read_name
        call    skip_comma
        jr      nz, 2$
        call    swap_names
        call    read_name
2$:     basic   GET_CHAR
        cp      #T_CODE
        jr      z, read_code
        cp      #T_SCREEN
        jr      z, read_screen
        cp      #T_DATA
        jr      z, read_data
        cp      #'#
        jr      z, set_type
        cp      #T_LINE
        jr      nz, expect_end
        call    next_number
        ld      (START_LINE), bc
expect_end:
        basic   GET_CHAR
        cp      #ENTER
        ret     z
nonsense::
        basic   REPORT_C

set_type:
        ld      (FILE_TYPE), a
        ret

read_screen:
        ld      hl, #SCREEN
        ld      (GIVEN_ADDRESS), hl
        ld      a, #'C
        call    set_type
        ld      bc, #SCREEN_SIZE
        jr      set_length

read_code:
        ld      a, #'C
        call    set_type
        basic   NEXT_CHAR
        cp      #ENTER
        ret     z
        call    read_number
        ld      (GIVEN_ADDRESS), bc
        ld      a, #ADDRESS_ONLY
        ld      (LOAD_MODE), a
        call    skip_comma
        ret     nz
        call    read_number
set_length:
        ld      (GIVEN_LENGTH), bc
        ld      a, #ADDRESS_AND_LENGTH
        ld      (LOAD_MODE), a
        ret

; A name is one letter, and LOOK_VARS gives it as the variables have it but for the top bit.
read_data:
        ld      a, #'D
        call    set_type
        basic   NEXT_CHAR
        basic   LOOK_VARS
        set     7, c
        ld      a, c
        ld      (ARRAY_NAME), a
        ret     c
        jr      nz, nonsense
        inc     hl
        ld      c, (hl)
        inc     hl
        ld      b, (hl)
        inc     hl
        ld      (GIVEN_ADDRESS), hl
        jr      set_length

; Returns the next character, and Z if a comma came before it.
skip_comma:
        basic   GET_CHAR
        cp      #',
        ret     nz
        basic   NEXT_CHAR
        cp      a
        ret

; A name is cut or padded to eight characters, after a drive such as "b:".
read_name:
        call    evaluate
        jr      nz, nonsense
        basic   STK_FETCH
        ex      de, hl
        ld      a, b
        or      a
        jr      z, 1$
        ld      c, #0xFF
1$:     ld      a, c
        cp      #2
        jr      c, 2$
        inc     hl
        ld      a, (hl)
        dec     hl
        cp      #':
        jr      nz, 2$
        call    select_drive_by_letter
        jr      nc, 2$
        inc     hl
        inc     hl
        dec     c
        dec     c
2$:     ld      a, c
        or      a
        ret     z
; Sets FILE_NAME to the C characters at HL.
set_name::
        ld      de, #FILE_NAME
        ld      b, #NAME_SIZE
1$:     ld      a, c
        or      a
        ld      a, #0x20
        jr      z, 2$
        ld      a, (hl)
        inc     hl
        dec     c
2$:     ld      (de), a
        inc     de
        djnz    1$
        ret

; Selects the drive whose letter is at HL, and returns carry, if there is such a drive.
select_drive_by_letter::
        ld      a, (hl)
        or      #0x20
        sub     #'a
        cp      #4
        ret     nc
        call    select_drive
        scf
        ret

next_number:
        basic   NEXT_CHAR
; Returns the number in BC.
read_number:
        call    evaluate
        jp      z, nonsense
        basic   FIND_INT2
        ret

; Stacks the value of an expression, and returns Z for a string. The check of its syntax is what
; gives its numbers their hidden form.
evaluate:
        ld      hl, (CH_ADD)
        push    hl
        res     RUNNING, FLAGS - ERR_NR (iy)
        basic   SCANNING
        pop     hl
        ld      (CH_ADD), hl
        set     RUNNING, FLAGS - ERR_NR (iy)
        basic   SCANNING
        bit     NUMERIC, FLAGS - ERR_NR (iy)
        ret
