; Messages and the catalogue, printed through BASIC.

        .include "dos.inc"

UPPER_SCREEN    = 2
SPACE           = 0x20

        .area   BASIC

clear_screen::
        basic   CLS
        ret

open_screen::
        ld      a, #UPPER_SCREEN
        basic   CHAN_OPEN
        ret

print_new_line:
        ld      a, #ENTER
        jr      print_character
print_space:
        ld      a, #SPACE
; Prints A. Keeps BC, DE and HL.
print_character::
        push    hl
        push    de
        push    bc
        basic   PRINT_A
        pop     bc
        pop     de
        pop     hl
        ret

; Prints from HL up to a 0.
print_text::
        ld      a, (hl)
        or      a
        ret     z
        call    print_character
        inc     hl
        jr      print_text

; Prints a name at HL, or B characters, with a question mark for any that BASIC would act on.
print_name:
        ld      b, #NAME_SIZE
print_plain:
        ld      a, (hl)
        inc     hl
        cp      #SPACE
        jr      c, 1$
        cp      #0x80
        jr      c, 2$
1$:     ld      a, #'?
2$:     call    print_character
        djnz    print_plain
        ret

; Prints the word at HL in six columns, and steps past it.
print_word:
        ld      e, (hl)
        inc     hl
        ld      d, (hl)
        inc     hl
        ld      b, #6
; Prints DE in B columns. Keeps C and HL.
print_number:
        push    hl
        ex      de, hl
        call    1$
        pop     hl
        ret
1$:     push    bc                      ; HL is divided by 10, with the remainder in A
        xor     a
        ld      b, #16
2$:     add     hl, hl
        rla
        cp      #10
        jr      c, 3$
        sub     #10
        inc     l
3$:     djnz    2$
        pop     bc
        add     a, #'0
        push    af
        dec     b
        jr      z, 6$
        ld      a, h
        or      l
        jr      z, 5$
        call    1$
        jr      6$
5$:     call    print_space
        djnz    5$
6$:     pop     af
        jr      print_character

; Each prints to stream A: two files to a line, or one with its start and length.
print_long_catalogue::
        ld      b, #1
        jr      print_files
print_catalogue::
        ld      b, #0
print_files:
        push    bc
        basic   CHAN_OPEN
        call    read_disk_info
        ld      hl, #label_text
        call    print_text
        ld      hl, #DISK_LABEL
        call    print_name
        ld      hl, #FREE_SECTORS
        call    print_word
        ld      hl, #free_text
        call    print_text
        pop     bc
        ld      c, #0
1$:     call    next_entry
        jp      z, print_new_line
        cp      #ERASED
        call    nz, print_entry
        inc     c
        jr      1$

print_entry:
        push    bc
        call    print_name
        call    print_space
        inc     b
        call    print_plain             ; the type
        push    hl
        ld      de, #FILE_SECTORS - FILE_START
        add     hl, de
        ld      e, (hl)
        ld      b, #4
        call    print_number
        call    print_space
        call    print_space
        pop     hl
        pop     bc
        ld      a, b
        or      a
        ret     z
        push    bc
        call    print_word
        call    print_word
        pop     bc
        jp      print_new_line

print_error::
        call    open_screen
        ld      hl, #error_texts
1$:     ld      a, (ERROR_CODE)
        cp      (hl)
        inc     hl
        jr      z, 3$
2$:     ld      a, (hl)
        inc     hl
        or      a
        jr      nz, 2$
        or      (hl)
        jr      nz, 1$
3$:     call    print_text
        jp      print_new_line

        .area   TEXTS

label_text:
        .asciz  "Disk "
free_text:
        .ascii  " sectors free"
        .db     ENTER, ENTER, 0

error_texts:
        .db     NO_FILE
        .asciz  "There is no such file."
        .db     FILE_EXISTS
        .asciz  "That name is taken."
        .db     NO_SPACE
        .asciz  "The disk is too full."
        .db     CATALOGUE_FULL
        .asciz  "The catalogue is full."
        .db     NO_DISK
        .asciz  "The drive is empty."
        .db     DISK_ERROR
        .asciz  "Stopped by a disk error."
        .db     NEEDS_TR_DOS
        .asciz  "That command needs a TR-DOS ROM."
        .db     BAD_COMMAND
        .asciz  "The command cannot be done."
        .db     VERIFY_FAILED
        .asciz  "The file differs from memory."
        .db     0
