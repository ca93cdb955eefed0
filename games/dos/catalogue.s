; The catalogue on track 0, which is read a sector at a time into a buffer.

        .include "dos.inc"

KIND_80_BY_2    = 0x16                  ; then 40 by 2, 80 by 1 and 40 by 1
STACK_ROOM      = 48

        .area   DISK

; The buffer is where TR-DOS has it, so BASIC moves up until it is closed. Both keep every register.
open_buffer::
        push    af
        ld      a, (BUFFER_CLOSED)
        or      a
        jr      z, 1$
        push    hl
        push    de
        push    bc
        call    make_buffer_room
        xor     a
        ld      (BUFFER_CLOSED), a
        pop     bc
        pop     de
        pop     hl
1$:     pop     af
        ret

; Loaders set CLEAR as low as TR-DOS allows, so we ask for less than the 80 spare bytes that BASIC would.
make_buffer_room:
        ld      hl, (STKEND)
        ld      bc, #BUFFER_SIZE + STACK_ROOM
        add     hl, bc
        sbc     hl, sp
        ld      hl, #BUFFER
        ld      bc, #BUFFER_SIZE
        jr      nc, 1$
        basic   MAKE_ROOM_UNTESTED
        ret
1$:     basic   MAKE_ROOM               ; which reports it
        ret

close_buffer::
        push    af
        ld      a, (BUFFER_CLOSED)
        or      a
        jr      nz, 1$
        dec     a
        ld      (BUFFER_CLOSED), a
        ld      a, (CHANS + 1)          ; a program may have cleared the variables
        cp      #>(BUFFER + BUFFER_SIZE)
        jr      nz, 1$
        push    hl
        push    de
        push    bc
        ld      hl, #BUFFER
        ld      bc, #BUFFER_SIZE
        basic   RECLAIM_2
        pop     bc
        pop     de
        pop     hl
1$:     pop     af
        ret

; Reads sector A of track 0. Both keep BC.
read_buffer:
        ld      (BUFFER_SECTOR), a
        call    open_buffer
        xor     a
        jr      move_buffer
write_buffer::
        ld      a, #0xFF
move_buffer:
        ld      (WRITING), a
        ld      hl, (BUFFER_SECTOR)
        ld      h, #0
        ld      (POSITION), hl
        ld      hl, #BUFFER
        push    bc
        ld      b, #1
        call    move_more_sectors
        pop     bc
        ret

; Reads the sector about the disk, and sets the drive's mode to suit. Keeps BC.
read_disk_info::
        ld      a, #INFO_SECTOR
        call    read_buffer
        call    drive_mode
        ld      a, (DISK_KIND)
        sub     #KIND_80_BY_2
        cp      #4
        jr      c, 1$
        xor     a
1$:     xor     #0x83
        ld      (hl), a
        ret

; Reads the sector that has entry C, and points HL at the entry. Keeps BC.
fetch_entry::
        ld      a, c
        rrca
        rrca
        rrca
        rrca
        and     #0x0F
        call    read_buffer
locate_entry:
        ld      l, c
        add     hl, hl
        add     hl, hl
        add     hl, hl
        add     hl, hl
        ld      h, #0
        ld      de, #BUFFER
        add     hl, de
        ret

; The same, for C counting up from 0. Returns the entry's first byte, with Z set at the end.
next_entry::
        ld      a, c
        cp      #MOST_FILES
        ret     z
        and     #0x0F
        call    z, fetch_entry
        call    locate_entry
        ld      a, (hl)
        or      a
        ret

; Looks for FILE_NAME. Returns its number in C and its entry at HL, or else carry, with C the
; number of entries.
find_file::
        call    read_disk_info
        ld      c, #0
1$:     call    next_entry
        scf
        ret     z
        push    hl
        ld      de, #FILE_NAME
        ld      a, (MATCH_LENGTH)
        ld      b, a
2$:     ld      a, (de)
        xor     (hl)
        jr      nz, 3$
        inc     hl
        inc     de
        djnz    2$
3$:     pop     hl
        ret     z
        inc     c
        jr      1$

; The same, but it fails if there is none, and copies the entry to FILE_NAME.
open_file::
        call    find_file
        ld      a, #NO_FILE
        jp      c, fail
        ld      a, c
        ld      (FILE_NUMBER), a
        jr      set_entry

; Fails if there is one.
refuse_existing::
        call    find_file
        ret     c
        ld      a, #FILE_EXISTS
        jp      fail

; Gives the file's number, or 0xFF, in place of an error code.
find_file_number::
        call    find_file
        sbc     a, a
        or      c
        ld      c, a
        ld      (FILE_NUMBER), a
        ld      (ERROR_CODE), a
        ret

; Entry A, or that at HL, to FILE_NAME.
read_entry::
        ld      c, a
        call    fetch_entry
set_entry::
        ld      de, #FILE_NAME
        jr      copy_entry

; FILE_NAME to entry A, or to HL.
write_entry::
        ld      c, a
        call    fetch_entry
        call    copy_entry_out
        jp      write_buffer
copy_entry_out::
        ex      de, hl
        ld      hl, #FILE_NAME
copy_entry:
        ld      bc, #ENTRY_SIZE
        ldir
        ret

; Erases every file that matches FILE_NAME, and fails if there is none.
erase_files::
        xor     a
        ld      (ERASED_COUNT), a
        ld      a, (FILE_NAME)
        cp      #ERASED                 ; which would go on matching
        jr      z, 2$
1$:     call    find_file
        jr      c, 2$
        call    erase_entry
        ld      hl, #ERASED_COUNT
        inc     (hl)
        jr      1$
2$:     ld      a, (ERASED_COUNT)
        or      a
        ret     nz
        ld      a, #NO_FILE
        jp      fail

; Erases entry C. Only the last file gives its sectors back.
erase_entry:
        call    read_disk_info
        ld      a, (FILE_COUNT)
        dec     a
        cp      c
        jr      z, erase_last
        call    fetch_entry
        ld      (hl), #ERASED
        call    write_buffer
        call    read_disk_info
        ld      hl, #ERASED_FILES
        inc     (hl)
        jp      write_buffer

erase_last:
        call    fetch_entry
        ld      (hl), #0
        ld      de, #FILE_SECTORS - FILE_NAME
        add     hl, de
        ld      c, (hl)
        ld      b, d
        inc     hl
        ld      e, (hl)
        inc     hl
        ld      d, (hl)
        push    de
        call    write_buffer
        call    read_disk_info
        pop     hl
        ld      (FIRST_FREE), hl
        ld      hl, (FREE_SECTORS)
        add     hl, bc
        ld      (FREE_SECTORS), hl
        ld      hl, #FILE_COUNT
        dec     (hl)
        jp      write_buffer

; Gives the file FILE_NAME the name NEW_NAME.
rename_file::
        call    swap_names
        call    refuse_existing
        call    swap_names
        call    open_file
        call    swap_names
        ld      a, (FILE_NUMBER)
        jp      write_entry

swap_names::
        ld      hl, #FILE_NAME
        ld      de, #NEW_NAME
        ld      b, #NAME_SIZE
1$:     ld      a, (de)
        ld      c, (hl)
        ld      (hl), a
        ld      a, c
        ld      (de), a
        inc     hl
        inc     de
        djnz    1$
        ret
