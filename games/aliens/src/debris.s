; Scatters a shape's vertices. Each goes a quarter, three quarters, one or one and a half times the
; spread, either way, across and up.

        .include "view.inc"

; The spread is eight units a tick, for the smallest. An explosion starts as if it were some ticks old.
HEAD_START      = 6

        .area   _FAST

; Puts HL, and then minus HL, in the table at DE. Keeps HL.
both_ways:
        ld      a, l
        ld      (de), a
        inc     de
        ld      a, h
        ld      (de), a
        inc     de
        xor     a
        sub     l
        ld      (de), a
        inc     de
        sbc     a, a
        sub     h
        ld      (de), a
        inc     de
        ret

; The age is in A and the doublings in L.
_scatter::
        ld      b, l
        inc     b
        add     a, #HEAD_START
        ld      l, a
        ld      h, #0
1$:     add     hl, hl
        djnz    1$
        ld      b, h                    ; a quarter of the spread
        ld      c, l
        ld      de, #distances
        call    both_ways
        add     hl, hl
        add     hl, bc
        call    both_ways
        add     hl, bc
        call    both_ways
        add     hl, bc
        add     hl, bc
        call    both_ways

        ld      hl, #VERTICES + VERTEX_X
        ld      a, (_vertex_count)
        ld      b, a
2$:     call    choose
        sra     d                       ; the camera halves x
        rr      e
        call    move
        call    choose
        call    move
        ld      a, l
        add     a, #VERTEX_SIZE - VERTEX_Z
        ld      l, a
        djnz    2$
        ret

; One of the distances, into DE. Drawing must leave the game's own random numbers alone.
choose:
        push    hl
        ld      hl, (seed)
        ld      d, h
        ld      e, l
        add     hl, hl
        add     hl, hl
        add     hl, de
        ld      de, #0x3B9D
        add     hl, de
        ld      (seed), hl
        ld      a, h
        rlca
        rlca
        rlca
        rlca
        and     #0x0E
        ld      e, a
        ld      d, #0
        ld      hl, #distances
        add     hl, de
        ld      e, (hl)
        inc     hl
        ld      d, (hl)
        pop     hl
        ret

; Adds DE to the word at HL, and goes on to the next.
move:
        ld      a, (hl)
        add     a, e
        ld      (hl), a
        inc     l
        ld      a, (hl)
        adc     a, d
        ld      (hl), a
        inc     l
        ret

        .area   _DATA
seed:
        .ds     2
distances:
        .ds     2 * 8
