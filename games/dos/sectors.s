; Reading, writing and comparing sectors, and what is done when that fails.

        .include "dos.inc"

TRIES           = 5
; A program may start a read while its own seek goes on, which uses up a try.
TRIES_HERE      = 20
; A fault here on track 0 is not reported, which programs use to read the status.
QUIET_SECTOR    = 10

        .area   DISK

; These move B sectors at HL, from sector E of track D. They leave HL and DE, and POSITION, just
; after the last; loaders go on from there.
read_sectors::
        xor     a
        jr      with_direction
write_sectors::
        ld      a, #0xFF
with_direction:
        ld      (WRITING), a
        ld      (POSITION), de
move_more_sectors::
        ld      de, (POSITION)
        ld      c, #READ_SECTOR
        ld      a, (WRITING)
        or      a
        jr      z, move_sectors
        ld      c, #WRITE_SECTOR
; C is the operation.
move_sectors::
        ld      (POSITION), de
        ld      a, b
        or      a
        ret     z
        push    hl
        push    de
        push    bc
        ld      (SECTOR_ADDRESS), hl
        ld      a, e
        ld      (SECTOR_NUMBER), a
        ld      e, c
        ld      a, d
        call    seek_track
        ld      a, e
        call    move_sector
        pop     bc
        pop     de
        pop     hl
        inc     h
        dec     b
        inc     e
        ld      a, e
        sub     #SECTORS_A_TRACK
        jr      nz, move_sectors
        ld      e, a
        inc     d
        jr      move_sectors

; Does operation A on SECTOR_NUMBER of this track, at SECTOR_ADDRESS. Enables interrupts.
move_sector::
        ld      (OPERATION), a
retry_sector:
        ld      d, #TRIES
try_sector::
        ld      a, (SECTOR_NUMBER)
        inc     a
        out     (SECTOR), a
        ld      hl, (SECTOR_ADDRESS)
        ld      a, (OPERATION)
        push    de
        call    transfer
        pop     de
        ei
        in      a, (STATUS)
        rla
        jp      c, no_disk
check_sector::
        in      a, (STATUS)
        ld      b, a
        and     #ANY_FAULT
        ret     z
sector_failed::
        ld      a, #INTERRUPT
        out     (COMMAND), a
        dec     d
        jr      z, give_up
        ld      a, b
        and     #(1 << PROTECTED) | (1 << BUSY)
        jr      nz, give_up
        bit     NOT_FOUND, b
        jr      z, try_sector
        in      a, (TRACK)              ; the head may not be where the controller thinks
        ld      c, a
        call    restore
        ld      a, c
        call    seek_cylinder
        jr      try_sector

give_up:
        in      a, (TRACK)
        or      a
        jr      nz, 1$
        in      a, (SECTOR)
        cp      #QUIET_SECTOR
        ret     z
1$:     bit     BUSY, b
        jp      nz, no_disk
        ld      hl, #bad_sector_text
        bit     PROTECTED, b
        jr      z, 2$
        ld      hl, #protected_text
; Programs catch the error at BASIC_GATE, as this call of CLS, with just these words on the stack.
2$:     push    hl
        call    clear_screen
        call    open_screen
        pop     hl
        call    print_text
        ld      hl, #question_text
        call    print_text
ask_about_error::
        ld      hl, #answers
1$:     ld      a, (hl)
        or      a
        jr      z, ask_about_error
        in      a, (ULA)
        inc     hl
        and     (hl)
        inc     hl
        ld      a, (hl)
        inc     hl
        jr      nz, 1$
act_on_answer::
        cp      #'I
        ret     z
        cp      #'R
        jr      z, retry_sector
        cp      #'A
        jr      nz, ask_about_error
        ld      a, #DISK_ERROR
        jp      fail

; The half row, the bit and the letter of each key.
answers:
        .db     0xFB, 0x08, 'R
        .db     0xFD, 0x01, 'A
        .db     0xDF, 0x04, 'I
        .db     0

; Does operation A once, on the sector in the sector register, at HL.
transfer:
        di
        ld      c, #DATA
        cp      #COMPARE + 1
        jr      c, transfer_part
        out     (COMMAND), a
        cp      #WRITE_SECTOR
        jp      z, wait_and_write
        jp      wait_and_read

transfer_part:
        cp      #COMPARE
        ld      a, (BYTE_COUNT)
        ld      b, a
        ld      a, #READ_SECTOR
        out     (COMMAND), a
        jr      z, compare_bytes
1$:     in      a, (SYSTEM)
        and     #FINISHED | WANTS_BYTE
        jr      z, 1$
        ret     m
        ini
        jr      nz, 1$
        jp      discard_bytes

compare_bytes:
        in      a, (SYSTEM)
        and     #FINISHED | WANTS_BYTE
        jr      z, compare_bytes
        ret     m
        in      a, (DATA)
        cp      (hl)
        jr      nz, 1$
        inc     hl
        djnz    compare_bytes
        jp      discard_bytes
1$:     call    discard_bytes
        ld      a, #VERIFY_FAILED
        jp      fail

; These two use no variables, and leave interrupts off and HL and DE as they were. They return Z
; if all went well.
write_here::
        ld      a, e
        inc     a
        out     (SECTOR), a
        ld      c, #WRITE_SECTOR
        jr      move_here
read_here::
        ld      c, #READ_SECTOR
move_here:
        ld      b, #TRIES_HERE
1$:     push    hl
        push    de
        push    bc
        ld      a, c
        call    transfer
        pop     bc
        pop     de
        pop     hl
        in      a, (STATUS)
        and     #ANY_FAULT
        ret     z
        djnz    1$
        ret

; The end of `read_and_count`.
count_failure::
        pop     bc
        in      a, (STATUS)
        and     #ANY_FAULT
        jr      z, 1$
        dec     b
        jp      nz, read_and_count
        ld      hl, #BAD_SECTORS
        inc     (hl)
1$:     pop     hl
        inc     hl
        ld      a, #1
        cp      a
        ei
        ret

; Counts in BAD_SECTORS those of cylinder D that cannot be read.
check_track::
        xor     a
        ld      (BAD_SECTORS), a
; Programs come here for the status, and leave by way of BASIC_GATE during the seek.
note_status_and_check_track::
        in      a, (STATUS)
        ld      (LAST_STATUS), a
        ld      a, d
        out     (DATA), a
        push    de
        ld      a, #SEEK
        call    command_through_basic
        pop     de
        ld      e, #1
1$:     ld      a, e
        out     (SECTOR), a
        call    check_readable
        inc     e
        ld      a, e
        cp      #SECTORS_A_TRACK + 1
        jr      nz, 1$
        ld      a, (BAD_SECTORS)
        or      a
        ret     z
        ld      a, #DISK_ERROR
        ld      (ERROR_CODE), a
        ret

check_readable:
        ld      hl, #0                  ; the bytes fall on the ROM
        push    hl
        ld      bc, #(1 << 8) | DATA
        jp      read_and_count

        .area   TEXTS

bad_sector_text:
        .asciz  "A sector is damaged or missing."
protected_text:
        .asciz  "The disk is write-protected."
question_text:
        .db     ENTER
        .ascii  "R retries, A aborts, I ignores."
        .db     ENTER, 0
