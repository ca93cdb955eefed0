; The prompt. Lines are typed in 48 BASIC's editor.

        .include "dos.inc"
        .include "tokens.inc"

; Bits of TV_FLAG and FLAGX.
CLEAR_ON_KEY    = 5
IN_INPUT        = 5

        .area   BASIC

prompt::
        call    install
        ld      hl, #BOOT_REQUEST
        ld      a, (hl)
        cp      #MARK
        jr      nz, 1$
        ld      (hl), #0
        jr      boot
1$:     call    greet
        jr      prompt_loop

enter_edit_line::
        call    run_edit_line
        jr      prompt_loop

boot::
        call    greet
        call    run_boot
prompt_loop::
        call    run_typed_line
        jr      prompt_loop

greet:
        ld      iy, #ERR_NR
        im      1
        ei
        call    clear_screen
        call    open_screen
        ld      hl, #title
        jp      print_text

run_boot:
        call    begin_at_prompt
        ld      hl, #boot_command
        jp      run_command

boot_command:
        .db     T_RUN, ENTER

run_edit_line:
        call    begin_at_prompt
        jr      from_edit_line

run_typed_line:
        call    begin_at_prompt
        basic   SET_MIN
        basic   CLS_LOWER
        res     CLEAR_ON_KEY, TV_FLAG - ERR_NR (iy)
        res     IN_INPUT, FLAGX - ERR_NR (iy)
        ld      a, (DEFAULT_DRIVE)
        add     a, #'A
        call    print_character
        ld      a, #'>
        call    print_character
        basic   EDITOR
        basic   CLS_LOWER
from_edit_line:
        ld      hl, (E_LINE)
        jp      run_command

; Code that RUN starts comes back with this ROM paged out, so its way back is through the gate.
begin_at_prompt:
        pop     de
        ld      hl, #dos_gate
        push    hl
        call    begin
        xor     a
        ld      (CALLER), a
        ei
        ex      de, hl
        jp      (hl)
