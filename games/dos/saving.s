; Saving files, under FILE_NAME and FILE_TYPE, after the last on the disk.

        .include "dos.inc"

        .area   DISK

; The program, to start at START_LINE. Its trailer borrows three bytes of the edit line.
save_program::
        ld      a, #'B
        ld      (FILE_TYPE), a
        call    close_buffer
        ld      hl, (VARS)
        ld      de, (PROG)
        or      a
        sbc     hl, de
        ld      (FILE_LENGTH), hl
        call    program_length
        ld      (FILE_START), hl
        ld      de, #4
        add     hl, de
        ex      de, hl
        call    allot_sectors
        ld      hl, (E_LINE)
        ld      a, (hl)
        ld      (hl), #MARK
        inc     hl
        ld      de, (START_LINE)
        call    swap_word
        push    af
        push    de
        push    hl
        ld      hl, (PROG)
        call    write_file
        pop     hl
        pop     de
        call    swap_word
        pop     af
        dec     hl
        ld      (hl), a
        jr      enter_file

; Swaps DE with the word at HL.
swap_word:
        ld      c, (hl)
        ld      (hl), e
        inc     hl
        ld      b, (hl)
        ld      (hl), d
        dec     hl
        ld      d, b
        ld      e, c
        ret

; DE bytes from HL.
save_bytes::
        ld      (FILE_START), hl
        ld      (FILE_LENGTH), de
        call    allot_sectors
        ld      hl, (FILE_START)
        call    write_file
; The catalogue changes last, so that a save which fails leaves it as it was.
enter_file:
        ld      hl, (POSITION)
        push    hl
        ld      a, (FILE_NUMBER)
        call    write_entry
        call    read_disk_info
        pop     hl
        ld      (FIRST_FREE), hl
        call    sectors_left
        ld      (FREE_SECTORS), hl
        ld      hl, #FILE_COUNT
        inc     (hl)
        jp      write_buffer

; Finds an entry, and sectors for DE bytes.
allot_sectors:
        ld      a, e
        add     a, #0xFF
        ld      a, d
        adc     a, #0
        jr      c, no_space
        ld      (FILE_SECTORS), a
        call    read_disk_info
        call    sectors_left
        jr      c, no_space
        ld      hl, (FIRST_FREE)
        ld      (FILE_POSITION), hl
        ld      a, h                    ; only a damaged disk offers the catalogue's own track
        or      a
        jr      z, no_space
        ld      c, #-1
1$:     inc     c
        call    next_entry
        jr      nz, 1$
        ld      a, c
        ld      (FILE_NUMBER), a
        cp      #MOST_FILES
        jp      nz, close_buffer
        ld      a, #CATALOGUE_FULL
        jp      fail
no_space:
        ld      a, #NO_SPACE
        jp      fail

; Returns in HL the free sectors less the file's, or carry.
sectors_left:
        ld      hl, (FREE_SECTORS)
        ld      de, (FILE_SECTORS)
        xor     a
        ld      d, a
        sbc     hl, de
        ret

write_file:
        ld      a, (FILE_SECTORS)
        ld      b, a
        ld      de, (FILE_POSITION)
        jp      write_sectors
