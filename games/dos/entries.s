; Every address that is served: TR-DOS's published entries, and those in the middle of versions
; 5.03 and 5.04T that programs reach by pushing them and jumping to 0x3D2F, since the controller's
; ports answer only while this ROM is paged. Each keeps the registers, the stack and the interrupt
; state that its callers count on.

        .include "dos.inc"

; Goes on at `address`, which the code before must not have passed.
        .macro  at address
        .iflt   address - (. - origin)
        .error  1
        .endif
        .ds     address - (. - origin)
        .endm

        .area   ENTRIES
origin:

        at      0x0000
        di
        jp      reset

        at      0x0007                  ; given to 0x2090 as a list of sectors that has ended
        .db     1

        at      0x0010
        jp      print_character
        at      0x0018
        jp      print_text
        at      0x0020
        jp      call_basic

; Every byte that is not served is an RST to here. The emulator knows the loop by its address,
; 0x0034, and these six bytes, and finds in HL where the program went. Save states need both to stay.
        at      0x0030
        di
        pop     hl
        dec     hl
        nop
not_served::
        jr      not_served

        at      0x0038                  ; BASIC's keyboard scan is paged out
        ei
        ret

        at      0x0066                  ; the "magic" button saves nothing
        retn

        at      0x012A
        jp      start_program
        at      0x01D3
        jp      finish
        at      0x0201
default_exit::
        jp      return_to_caller
        at      0x021D
        jp      catch_basic_errors
        at      0x0232
        jp      return_to_caller
        at      0x0239
        jp      prompt
        at      0x027B
        jp      boot
        at      0x02B9
        out     (SYSTEM), a
        ret
        at      0x02CB
        jp      prompt_loop
        at      0x02EC
        jp      enter_edit_line
        at      0x02EF
        jp      enter_edit_line

; Programs that choose addresses by the version read its digits at 0x0370.
        at      0x0360
title::
        .db     0x16, 1, 7              ; AT
        .ascii  "Zedex DOS as 5.03"
        .db     ENTER, ENTER, 0

        at      0x0405
        jp      read_disk_info
        at      0x165C
        jp      read_entry
        at      0x1664
        jp      write_entry

        at      0x180D
        jp      copy_served_bytes
        at      0x1CF0
        jp      find_file_number
        at      0x1D73
        ld      a, (hl)
        ret
        at      0x1D97
        jp      clear_screen

        at      0x1E36                  ; sets the track register to where the head is
        call    read_cylinder
        ld      a, h
        at      0x1E3A
        out     (TRACK), a
        ret
        at      0x1E3D
        jp      read_sectors
        at      0x1E4D
        jp      write_sectors
        at      0x1E62
        ld      a, #0xFF
        at      0x1E64                  ; B sectors at HL, from DE; written unless A is 0
        ld      (WRITING), a
        at      0x1E67                  ; the same, in the direction of the last
        ld      (POSITION), de
        at      0x1E6B                  ; the same, from where the last ended
        jp      move_more_sectors
        at      0x1E70
        jp      move_more_sectors
        at      0x1E75
        jp      move_more_sectors

        at      0x1FEB
        jp      select_side_0
        at      0x1FF0
set_system::
        ld      (SYSTEM_COPY), a
        at      0x1FF3
        out     (SYSTEM), a
        ret
        at      0x1FF6
        jp      select_side_1

; Reads the sector in the sector register from port C to HL, in B tries, and counts a failure in
; BAD_SECTORS. The caller has pushed one more word.
        at      0x2090
read_and_count::
        di
        ld      a, #READ_SECTOR
        at      0x2093
        out     (COMMAND), a
        push    bc
        call    read_bytes
        at      0x2099                  ; only the counting, with BC pushed too
        jp      count_failure

; Sends D to port C as the controller asks for it: once, or B times.
        at      0x20AF
        ld      b, #1
        at      0x20B1
send_d:
        in      a, (SYSTEM)
        and     #FINISHED | WANTS_BYTE
        jr      z, send_d
        ret     m
        at      0x20B8
        out     (c), d
        djnz    send_d
        ret

        at      0x20E5
        jp      close_buffer

        at      0x2739
        jp      check_track
        at      0x2740
        jp      note_status_and_check_track

        at      0x283C
        jp      function
        at      0x28D8
        jp      print_catalogue
        at      0x28E0
        jp      set_entry
        at      0x28E3
        jp      copy_entry_out
        at      0x28EF
        jp      copy_served_bytes
        at      0x28F2
        jp      save_program
        at      0x28FB
        jp      save_bytes
        at      0x290F
        jp      load_function
        at      0x2926
        jp      erase_files
        at      0x292F
        jp      open_file
        at      0x294A
        jp      open_buffer
        at      0x2970
        jp      close_buffer

        at      0x2A53
        out     (c), a
        ret

        at      0x2D73                  ; sector E, from 0, of this track from HL
        jp      write_here

        at      0x2F0C
        out     (SYSTEM), a
        ret

        at      0x2F1B                  ; sector E, from 0, of this track to HL
        ld      a, e
        inc     a
        at      0x2F1D
        out     (SECTOR), a
        at      0x2F1F
        jp      read_here
        at      0x2F23                  ; the same, with HL and DE pushed
        di
        at      0x2F24
        pop     de
        pop     hl
        jp      read_here

        at      0x2F2F                  ; Z if the last command went well
        in      a, (STATUS)
        and     #ANY_FAULT
        ret

        at      0x2F4B
        ld      a, #SIDE_1
        at      0x2F4D                  ; A to the system port, and the head to cylinder C
        out     (SYSTEM), a
        at      0x2F4F
        ld      a, c
        at      0x2F50
seek_cylinder::
        out     (DATA), a
        jr      seek
        at      0x2F55
seek:
        ld      a, #SEEK
        at      0x2F57
command_and_wait:
        out     (COMMAND), a
        at      0x2F59
wait_until_finished:
        in      a, (SYSTEM)
        and     #FINISHED
        jr      z, wait_until_finished
        at      0x2F5F                  ; TR-DOS lets the head settle here
        xor     a
        ret
        at      0x2F65
restore::
        ld      a, #RESTORE
        jr      command_and_wait

        at      0x2FC1
        ld      a, #INTERRUPT
        at      0x2FC3
        out     (COMMAND), a
        ret

; With I from 0x38 to 0x3B, IM 2 goes to 0xFFFF, as it does while BASIC is paged.
        at      0x38FF
        .dw     0xFFFF
        at      0x39FF
        .dw     0xFFFF
        at      0x3AFF
        .dw     0xFFFF
        at      0x3BFF
        .dw     0xFFFF

; A fetch from this page is what pages the ROM in.
        at      0x3D00                  ; 15616
        nop
        jr      enter_prompt
        at      0x3D03                  ; 15619
        nop
        jr      enter_command
        at      0x3D13                  ; 15635
        nop
        jr      enter_function
        at      0x3D16
error_gate::
        jp      basic_error
        at      0x3D1A
enter_command:
        jp      command_from_basic
        at      0x3D21                  ; 15649
        jp      install_for_caller
        at      0x3D2E                  ; with SP here, the RET below resets
        nop
        at      0x3D2F
dos_gate::
        nop
        ret
        at      0x3D31
enter_prompt:
        jp      prompt
enter_function:
        jp      function

; Programs replace the RET at BASIC_GATE to get control back from this wait, and then drop a
; known number of words from the stack. BREAK itself is ignored.
        at      0x3D98
        ld      a, #RESTORE
        at      0x3D9A
command_through_basic::
        out     (COMMAND), a
        at      0x3D9C
wait_through_basic:
        push    hl
        basic   BREAK_KEY
        pop     hl
        jr      poll_through_basic
        at      0x3DA6
poll_through_basic:
        in      a, (SYSTEM)
        and     #FINISHED
        jr      z, wait_through_basic
        ret

        at      0x3DAD
        call    restore
        jr      find_index
        at      0x3DB2
find_index:
        ld      de, #0
        at      0x3DB5
        jp      wait_for_index

        at      0x3DC8
        ld      a, (DEFAULT_DRIVE)
        at      0x3DCB
        jp      select_drive

        at      0x3DFD
        ld      a, #80
        at      0x3DFF
        jp      pause

        at      0x3E08
        jp      drive_step_rate
        at      0x3E11
        jp      drive_mode

        at      0x3E44                  ; the head to cylinder A, at the step rate in B
        out     (DATA), a
        jp      seek_at_rate
        at      0x3E4C
        out     (DATA), a
        jp      seek_at_rate
        at      0x3E63
        jp      seek_track
        at      0x3EA0
        jp      long_pause
        at      0x3EAA
        jp      select_side_of_track

        at      0x3EB2
        call    select_side_0
        at      0x3EB5
        jp      read_cylinder
        at      0x3ECE                  ; the same once the command is given, with BC pushed
        pop     bc
        jp      wait_for_first_byte
        at      0x3EE7
        jp      no_disk

        at      0x3EF3
take_first_byte::
        in      h, (c)
        at      0x3EF5                  ; throws bytes away until the command ends, and enables interrupts
discard_bytes::
        in      a, (SYSTEM)
        and     #FINISHED | WANTS_BYTE
        jr      z, discard_bytes
        ei
        ret     m
        di
        in      a, (DATA)
        jr      discard_bytes

        at      0x3F02
set_sector_number::
        ld      (SECTOR_NUMBER), a
        ret
        at      0x3F06
set_sector_address::
        ld      (SECTOR_ADDRESS), hl
        ret
        at      0x3F0A                  ; the sector that those two name
        ld      a, #WRITE_SECTOR
        jr      with_operation
        at      0x3F0E
        ld      a, #READ_SECTOR
with_operation:
        jp      move_sector
        at      0x3F15                  ; the same again, in D tries
        jp      try_sector

; Programs read the status through this: with D = 1, track 0 and sector 10 it returns in B.
        at      0x3F32
        ei
        at      0x3F33
        jp      check_sector
        at      0x3F39                  ; the status in B has a fault
        jp      sector_failed

        at      0x3F7B
        jp      ask_about_error
        at      0x3F7E                  ; with the answer, R, A or I, in A
        jp      act_on_answer

; The loops that move bytes between HL and port C. Loaders that play music look at where an
; interrupt came, so each must be where it is. Those that wait first give up after B * 65536
; turns, with Z set and B, D and E zero.
        at      0x3FBA
wait_and_write::
        ld      b, #4
        at      0x3FBC
1$:     in      a, (SYSTEM)
        and     #FINISHED | WANTS_BYTE
        jr      nz, write_byte
        inc     de
        ld      a, d
        or      e
        jr      nz, 1$
        djnz    1$
        ret
        at      0x3FCA
write_bytes:
        in      a, (SYSTEM)
        and     #FINISHED | WANTS_BYTE
        jr      z, write_bytes
write_byte:
        ret     m
        at      0x3FD1
        outi
        jr      write_bytes

        at      0x3FD5
wait_and_read::
        ld      b, #4
        at      0x3FD7
1$:     in      a, (SYSTEM)
        and     #FINISHED | WANTS_BYTE
        jr      nz, read_byte
        inc     de
        ld      a, d
        or      e
        jr      nz, 1$
        djnz    1$
        ret
        at      0x3FE5
read_bytes:
        in      a, (SYSTEM)
        and     #FINISHED | WANTS_BYTE
        jr      z, read_bytes
read_byte:
        ret     m
        at      0x3FEC
        ini
        jr      read_bytes

        at      0x3FF0                  ; later clones' ROMs added these two
        out     (c), a
        ret
        at      0x3FF3
        in      a, (c)
        ret
