; Copying a command to BASIC's workspace. It stands in a REM, so its numbers lack the hidden form
; that BASIC evaluates, and the 128K's editor leaves its keywords spelt out.

        .include "dos.inc"
        .include "tokens.inc"

        .area   BASIC

; Copies from HL up to a colon or the line's end, with tokens for keywords, and without spaces or
; hidden numbers.
copy_command::
        call    skip_blanks
        cp      #':
        jr      z, end_copy
        cp      #ENTER
        jr      z, end_copy
        cp      #QUOTE
        jr      z, 1$
        call    read_keyword
        call    append
        jr      copy_command
1$:     call    append
        ld      a, (hl)
        cp      #ENTER
        jr      z, end_copy
        cp      #QUOTE
        jr      nz, 1$
        call    append
        jr      copy_command
end_copy:
        ld      a, #ENTER
; Adds A to the workspace, and steps HL on.
append:
        push    hl
        push    af
        ld      bc, #1
        basic   BC_SPACES
        pop     af
        ld      (de), a
        pop     hl
        inc     hl
        ret

; Moves HL on to a character that counts, and returns it.
skip_blanks::
        ld      a, (hl)
        cp      #ENTER
        ret     z
        cp      #0x21
        ret     nc
        inc     hl
        cp      #HIDDEN_NUMBER
        jr      nz, skip_blanks
        ld      de, #5
        add     hl, de
        jr      skip_blanks

; If a keyword is spelt at HL, returns its token with HL at its last letter. If not, returns the
; character at HL.
read_keyword:
        dec     hl
        call    is_letter
        inc     hl
        jr      c, 5$
        ld      de, #keywords
1$:     push    hl
2$:     ld      a, (de)
        inc     de
        ld      b, a
        or      a
        jp      m, 6$
        xor     (hl)
        inc     hl
        and     #~0x20
        jr      z, 2$
3$:     ld      a, (de)
        inc     de
        rla
        jr      nc, 3$
4$:     pop     hl
        ld      a, (de)
        or      a
        jr      nz, 1$
5$:     ld      a, (hl)
        ret
6$:     call    is_letter
        jr      c, 4$
        pop     de
        dec     hl
        ld      a, b
        ret

; Carry if there is a letter at HL.
is_letter:
        ld      a, (hl)
        or      #0x20
        sub     #'a
        cp      #26
        ret

        .macro  keyword spelling, token
        .ascii  "spelling"
        .db     token
        .endm

keywords:
        keyword CAT, T_CAT
        keyword CLOSE, T_CLOSE
        keyword CODE, T_CODE
        keyword COPY, T_COPY
        keyword DATA, T_DATA
        keyword ERASE, T_ERASE
        keyword FORMAT, T_FORMAT
        keyword GOTO, T_GO_TO
        keyword LINE, T_LINE
        keyword LIST, T_LIST
        keyword LOAD, T_LOAD
        keyword MERGE, T_MERGE
        keyword MOVE, T_MOVE
        keyword NEW, T_NEW
        keyword OPEN, T_OPEN
        keyword PEEK, T_PEEK
        keyword POKE, T_POKE
        keyword RETURN, T_RETURN
        keyword RUN, T_RUN
        keyword SAVE, T_SAVE
        keyword SCREEN$, T_SCREEN
        keyword VERIFY, T_VERIFY
        .db     0
