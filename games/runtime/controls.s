; Reads the keyboard and the stick for the interrupt.

KEMPSTON        = 0x1F
STICK_BITS      = 0x1F
KEY_BITS        = 0x1F
KEY_ROWS        = 8
FIRST_HALF_ROW  = 0xFEFE

        .area   _FAST

scan_controls::
        ; With no stick the port floats, and so early in the frame it reads 0xFF.
        ; With A8 high, a Kempston mouse would answer with its position.
        xor     a
        in      a, (KEMPSTON)
        cp      #STICK_BITS + 1
        jr      c, 1$
        xor     a
1$:     ld      e, a

        ; Most frames have no key down, and had none before.
        xor     a
        in      a, (FIRST_HALF_ROW & 0xFF)
        cpl
        and     #KEY_BITS
        ld      hl, #keys_were_down
        ld      d, (hl)
        ld      (hl), a
        or      d
        call    nz, scan_keys

        ld      hl, #_controls_held
        ld      a, (hl)
        ld      (hl), e
        cpl
        and     e
        ret     z
        ld      hl, #pressed
        or      (hl)
        ld      (hl), a
        ld      (any_press), a
        ret

; Adds the bound keys to the controls in E.
scan_keys:
        ld      hl, #_key_rows
        ld      bc, #FIRST_HALF_ROW
1$:     in      a, (c)
        cpl
        and     #KEY_BITS
        ld      d, a
        xor     (hl)
        and     d
        ld      (hl), d
        jr      z, 2$
        ld      (any_press), a
2$:     inc     hl
        rlc     b
        jr      c, 1$

        push    de
        ld      hl, (_on_keys)
        ld      a, h
        or      a
        call    nz, call_c
        pop     de

        ld      hl, (_key_bindings)
        ld      a, h
        or      a
        ret     z
3$:     ld      a, (hl)
        or      a
        ret     z
        inc     hl
        ld      c, (hl)
        inc     hl
        push    hl
        ld      hl, #_key_rows
        ld      b, #0
        add     hl, bc
        and     (hl)
        pop     hl
        jr      z, 4$
        ld      a, e
        or      (hl)
        ld      e, a
4$:     inc     hl
        jr      3$

_anything_pressed::
        ld      hl, #any_press
        call    take
        ret     z
        ld      a, #1
        ret

_controls_pressed::
        ld      hl, #pressed
; Returns the byte at HL, and clears it.
take:
        ld      a, (hl)
        or      a
        ret     z
        ld      (hl), #0
        ret

        .area   _DATA
_key_rows::
        .ds     KEY_ROWS
_key_bindings::
        .ds     2
_controls_held::
        .ds     1
_on_keys::                              ; called when `key_rows` may have changed
        .ds     2
keys_were_down:
        .ds     1
pressed:
        .ds     1
any_press:
        .ds     1
