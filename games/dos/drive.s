; Choosing a drive and a side, and moving the head.

        .include "dos.inc"

ONE_SIDED       = 0x80                  ; a drive's mode, less its bit for 80 tracks

        .area   DISK

; A is the drive.
select_drive::
        and     #3
        ld      (DRIVE), a
        ld      (SYSTEM_COPY), a
select_side_0::
        ld      a, (SYSTEM_COPY)
        and     #3
        or      #SIDE_0
        jp      set_system

select_side_1::
        ld      a, (SYSTEM_COPY)
        and     #3
        or      #SIDE_1
        jp      set_system

; Each points HL at this drive's variable, and returns it.
drive_step_rate::
        ld      hl, #STEP_RATES
        jr      of_this_drive
drive_mode::
        ld      hl, #DRIVE_MODES
of_this_drive:
        ld      a, (DRIVE)
        and     #3
        add     a, l
        ld      l, a
        ld      a, (hl)
        ret

; Turns track C into its cylinder, and selects side 1 if it is there.
select_side_of_track::
        srl     c
        ret     nc
        jr      select_side_1

; Goes to track A. Tracks take the sides in turn, unless the disk has only one.
seek_track::
        ld      c, a
        call    select_side_0
        push    hl
        call    drive_mode
        pop     hl
        and     #0xFE
        cp      #ONE_SIDED
        call    nz, select_side_of_track
        ld      a, c
        call    seek_cylinder
; A controller that was still busy, as after a program has reset it, took no notice.
        in      a, (TRACK)
        cp      c
        ret     z
        ld      a, c
        jp      seek_cylinder

seek_at_rate::
        ld      a, b
        and     #3
        or      #SEEK
        jp      command_through_basic

; Returns in H the cylinder that the next sector to pass says it is on.
read_cylinder::
        di
        ld      c, #DATA
        ld      a, #READ_ADDRESS
        out     (COMMAND), a
wait_for_first_byte::
        ld      hl, #0
1$:     in      a, (SYSTEM)
        and     #FINISHED | WANTS_BYTE
        jp      nz, take_first_byte
        dec     hl
        ld      a, h
        or      l
        jr      nz, 1$
        jr      no_disk

; Returns when the index hole comes or goes, which shows that a disk is turning. Looks DE times.
wait_for_index::
        in      a, (STATUS)
        ld      b, a
1$:     in      a, (STATUS)
        xor     b
        bit     INDEX, a
        ret     nz
        dec     de
        ld      a, d
        or      e
        jr      nz, 1$
no_disk::
        ld      a, #INTERRUPT
        out     (COMMAND), a
        ei
        ld      a, #NO_DISK
        jp      fail

; Programs pause to let a command end, so these stop as soon as one has. At most they take
; about a second, and about A milliseconds.
long_pause::
        ld      b, #3
1$:     xor     a
        call    pause
        djnz    1$
        ret

pause::
        ld      c, a
        push    bc
1$:     ld      b, #112
2$:     in      a, (SYSTEM)
        and     #FINISHED | WANTS_BYTE
        jr      nz, 3$
        djnz    2$
        dec     c
        jr      nz, 1$
3$:     pop     bc
        xor     a
        ld      c, a
        ret
