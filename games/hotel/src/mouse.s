; The Kempston mouse: two counters that wrap, and two buttons that are low when pressed.

MOUSE           = 0xDF                  ; the low byte of each port, and then the high bytes
BUTTONS         = 0xFA
ACROSS          = 0xFB
UP              = 0xFF

        .area   _CODE

        .macro  READ port
        ld      a, #port
        in      a, (MOUSE)
        .endm

; With no mouse all three ports read alike: 0xFF so early in a frame, or else a stick that looks at
; A5 alone. The first is read again, in case that stick moved in between.
_mouse_read::
        ld      hl, #0
        ld      (_mouse_right), hl
        READ    ACROSS
        ld      e, a
        READ    UP
        ld      d, a
        READ    BUTTONS
        ld      c, a
        READ    ACROSS
        cp      e
        ret     nz
        ld      hl, #answered
        ld      b, (hl)
        cp      d
        jr      nz, 1$
        sub     c
        jr      nz, 1$
        ld      (hl), a
        ld      (held), a
        ret

; The counters may start anywhere, so the first answer is no movement.
1$:     ld      (hl), #1
        ld      hl, (counters)
        ld      (counters), de
        djnz    2$
        ld      a, e
        sub     l
        ld      (_mouse_right), a
        ld      a, h
        sub     d
        ld      (_mouse_down), a

2$:     ld      a, c
        cpl
        ld      hl, #held
        ld      c, (hl)
        ld      (hl), a
        xor     c
        and     (hl)
        ld      hl, #clicks
        or      (hl)
        ld      (hl), a
        ret

_mouse_clicks::
        ld      hl, #clicks
        ld      a, (hl)
        or      a
        ret     z
        ld      (hl), #0
        ret

        .area   _DATA
_mouse_right::
        .ds     1
_mouse_down::
        .ds     1
counters:
        .ds     2
answered:                               ; 1 if a mouse did last time
        .ds     1
held:
        .ds     1
clicks:
        .ds     1
