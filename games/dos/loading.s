; Loading, verifying and merging files. The buffer is closed before the file's bytes are read, so
; that BASIC is where its program expects.

        .include "dos.inc"

; A BASIC file goes on with the end of the variables, MARK, and the line to start at.
TRAILER_SIZE    = 4

        .area   DISK

; A is the LOAD_MODE, HL the address and DE the length.
load_function::
        ld      (LOAD_MODE), a
        ld      (GIVEN_ADDRESS), hl
        ld      (GIVEN_LENGTH), de
; Loads or verifies FILE_NAME. Unless it is BASIC, GIVEN_ADDRESS is left as where it went.
load_file::
        call    open_file
        call    close_buffer
        ld      a, (FILE_TYPE)
        cp      #'B
        jr      z, load_program
        ld      hl, (FILE_START)
        call    saved_length
        ld      a, (LOAD_MODE)
        or      a
        jr      z, 1$
        ld      hl, (GIVEN_ADDRESS)
        cp      #ADDRESS_AND_LENGTH
        jr      nz, 1$
        ld      de, (GIVEN_LENGTH)
1$:     ld      (GIVEN_ADDRESS), hl
; Reads the first DE bytes of the file to HL, or compares them.
read_file:
        ld      b, d
        ld      d, #COMPARE
        ld      c, d
        call    is_verifying
        jr      z, 1$
        ld      d, #READ_PART
        ld      c, #READ_SECTOR
1$:     push    de
        xor     a
        ld      (BYTE_COUNT), a
        ld      de, (FILE_POSITION)
        call    move_sectors
        pop     bc
        ld      a, c
        or      a
        ret     z
        ld      (BYTE_COUNT), a
        ld      c, b
        ld      b, #1
        jp      move_sectors

is_verifying:
        ld      a, (VERIFYING)
        inc     a
        ret

; The trailer falls on the edit line, where boot menus look for the line to start at.
load_program:
        ld      hl, (PROG)
        ld      de, (FILE_START)
        call    is_verifying
        jr      z, read_file
        call    program_length
        ex      de, hl
        ld      hl, (FILE_START)
        call    test_growth
        ld      de, (PROG)
        ld      hl, (E_LINE)
        dec     hl
        basic   RECLAIM_1
        ld      hl, (PROG)
        ld      bc, (FILE_START)
        basic   MAKE_ROOM
        ld      de, (PROG)
        ld      hl, (FILE_LENGTH)
        add     hl, de
        ld      (VARS), hl
        ld      hl, (FILE_START)
        ld      bc, #TRAILER_SIZE
        add     hl, bc
        ex      de, hl
        dec     hl
        ld      (DATADD), hl
        inc     hl
        jr      read_file

; Returns in DE the file's length. Code whose length is at odds with its count of sectors is taken
; to fill them.
saved_length:
        ld      de, (FILE_LENGTH)
        ld      a, (FILE_TYPE)
        cp      #'C
        ret     nz
        ld      a, (FILE_SECTORS)
        sub     d
        cp      #2
        ret     c
        add     a, d
        ld      d, a
        ld      e, #0
        ret

; Returns in HL the length of the program and its variables.
program_length::
        ld      hl, (E_LINE)
        ld      de, (PROG)
        scf
        sbc     hl, de
        ret

; Has BASIC report it, while nothing is lost yet, if HL bytes will not fit in place of DE.
test_growth:
        or      a
        sbc     hl, de
        ret     c
        ld      b, h
        ld      c, l
        basic   TEST_ROOM
        ret

; Loads or verifies the array ARRAY_NAME. If there is one already, its dimensions are at
; GIVEN_ADDRESS, and its length is GIVEN_LENGTH; if not, both are 0.
load_array::
        call    open_file
        call    close_buffer
        ld      hl, (GIVEN_ADDRESS)
        call    is_verifying
        jr      z, 2$
        ld      hl, (FILE_LENGTH)
        ld      de, (GIVEN_LENGTH)
        call    test_growth
        ld      hl, (GIVEN_ADDRESS)
        ld      a, h
        or      a
        jr      z, 1$
        ld      bc, (GIVEN_LENGTH)
        call    take_in_array_header
        basic   RECLAIM_2
1$:     ld      bc, (FILE_LENGTH)
        call    take_in_array_header
        ld      hl, (E_LINE)
        dec     hl
        push    hl
        basic   MAKE_ROOM
        pop     hl
        ld      a, (ARRAY_NAME)
        ld      (hl), a
        inc     hl
        ld      de, (FILE_LENGTH)
        ld      (hl), e
        inc     hl
        ld      (hl), d
        inc     hl
2$:     ld      de, (FILE_LENGTH)
        jp      read_file

; Widens the BC bytes at HL by the name and length that come before them.
take_in_array_header:
        dec     hl
        dec     hl
        dec     hl
        inc     bc
        inc     bc
        inc     bc
        ret

merge_program::
        call    open_file
        call    close_buffer
        ld      bc, (FILE_START)
        inc     bc
        basic   BC_SPACES
        ld      (hl), #END_OF_VARS
        ex      de, hl
        push    hl
        ld      de, (FILE_START)
        call    read_file
        pop     hl
        basic   MERGE_LINES
        ret
