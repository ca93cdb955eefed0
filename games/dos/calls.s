; The way in and the way out of a command or function, and calls to 48 BASIC.

        .include "dos.inc"

FIRST_FOR_FILES = 11
LAST_FOR_FILES  = 18

        .area   DISK

; RST 0x20, followed by the routine's address. Programs that hook BASIC_GATE find that address on
; top of the stack, then `dos_gate`, then where we go on.
call_basic::
        ld      (SAVED_HL), hl
        ld      (SAVED_DE), de
        pop     de
        ld      hl, #2
        add     hl, de
        push    hl
        ld      hl, #dos_gate
        push    hl
        ex      de, hl
        ld      e, (hl)
        inc     hl
        ld      d, (hl)
        push    de
        ld      hl, (SAVED_HL)
        ld      de, (SAVED_DE)
        jp      BASIC_GATE

; Notes the stack for `finish`, and has BASIC's errors come to us. Changes only HL.
begin::
        pop     hl
        ld      (CALLER_SP), sp
        push    hl                      ; a word for the handler's address
        push    hl
        ld      hl, #default_exit
        ld      (EXIT_ROUTINE), hl
; The same for a program that has done the rest itself, and left a word free below CALLER_SP.
catch_basic_errors::
        ld      hl, (ERR_SP)
        ld      (OLD_ERR_SP), hl
        ld      hl, (CALLER_SP)
        dec     hl
        ld      (hl), #>error_gate
        dec     hl
        ld      (hl), #<error_gate
        ld      (ERR_SP), hl
        ret

; An LDIR. Protections use it to take their keys from TR-DOS's own bytes, which we do not have, and
; would then go wrong with no word.
copy_served_bytes::
        push    af
        ld      a, h
        cp      #0x40
        jr      nc, 1$
        ld      a, (hl)
        cp      #NOT_SERVED_OPCODE
        jr      nz, 1$
        di
        jp      not_served
1$:     pop     af
        ldir
        ret

; Ends with error A, from any depth.
fail::
        ld      (ERROR_CODE), a
        call    close_buffer
        ld      a, (CALLER)
        cp      #FROM_EDIT_LINE + 1
        call    c, print_error
; Ends with the error code in BC, which USR gives to BASIC.
finish::
        call    close_buffer
        ld      sp, (CALLER_SP)
        ld      bc, (ERROR_CODE)
        xor     a
        ld      b, a
        ld      (VERIFYING), a
        ld      hl, (EXIT_ROUTINE)
        jp      (hl)

return_to_caller::
        ld      hl, (OLD_ERR_SP)
        ld      (ERR_SP), hl
        or      #0xFF
        ret

; One of BASIC's routines has made a report. The prompt lives on; any other caller gets the report.
basic_error::
        ld      sp, (CALLER_SP)
        ld      hl, #error_gate
        push    hl
        ld      hl, #FLAGS
        set     RUNNING, (hl)
        ld      a, (CALLER)
        or      a
        ld      a, #BAD_COMMAND
        jr      nz, 1$
        dec     hl
        ld      (hl), #0xFF             ; ERR_NR
        jr      fail
1$:     ld      (ERROR_CODE), a
        call    close_buffer
; Goes to the handler of BASIC's reports, which shows ERR_NR.
report_to_basic::
        ld      hl, #BASIC_GATE
; Goes to HL with BASIC's stack as it is between statements.
leave_for::
        ld      sp, (OLD_ERR_SP)
        ld      (ERR_SP), sp
        push    hl
        xor     a
        ld      (VERIFYING), a
        jp      BASIC_GATE

; 0x3D13: function C. As in TR-DOS, only those for whole files clear ERROR_CODE.
function::
        ld      (SAVED_HL), hl
        call    begin
        ld      hl, #CALLER
        ld      (hl), #FROM_PROGRAM
        ld      hl, #finish
        push    hl
        push    af
        ld      a, c
        cp      #(functions_end - functions) / 2
        jr      nc, finish
        sub     #FIRST_FOR_FILES
        cp      #LAST_FOR_FILES - FIRST_FOR_FILES + 1
        jr      nc, 1$
        xor     a
        ld      (ERROR_CODE), a
1$:     push    de
        ld      hl, #functions
        ld      e, c
        ld      d, #0
        add     hl, de
        add     hl, de
        ld      e, (hl)
        inc     hl
        ld      d, (hl)
        ex      de, hl
        pop     de
        pop     af
        push    hl
        ld      hl, (SAVED_HL)
nothing:
        ret

functions:
        .dw     restore                 ; 0
        .dw     select_drive            ; 1: A
        .dw     seek_track              ; 2: A
        .dw     set_sector_number       ; 3: A
        .dw     set_sector_address      ; 4: HL
        .dw     read_sectors            ; 5: B at HL, from track D, sector E
        .dw     write_sectors           ; 6: the same
        .dw     print_catalogue         ; 7: to stream A
        .dw     read_entry              ; 8: A
        .dw     write_entry             ; 9: A
        .dw     find_file_number        ; 10
        .dw     save_bytes              ; 11: DE from HL
        .dw     save_program            ; 12
        .dw     nothing
        .dw     load_function           ; 14: A, HL and DE
        .dw     nothing, nothing, nothing
        .dw     erase_files             ; 18
        .dw     set_entry               ; 19: from HL
        .dw     copy_entry_out          ; 20: to HL
        .dw     check_track             ; 21: D
        .dw     select_side_0           ; 22
        .dw     select_side_1           ; 23
        .dw     read_disk_info          ; 24
functions_end:
