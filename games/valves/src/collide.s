; Compares boxes: which overlap, and which is in front.

        .include "layout.inc"
        .area   _CODE

; The thing at `things_end` fills all space, so the search needs no count.
_thing_obstacle::
        push    hl
        pop     iy
        ld      c, U_LOW (iy)
        ld      b, U_HIGH (iy)
        ld      e, V_LOW (iy)
        ld      d, V_HIGH (iy)
        ld      hl, (_movers)
        dec     hl
1$:     NEXT_THING
        ld      a, (hl)
        cp      b
        jr      nc, 1$
        inc     l
        ld      a, c
        cp      (hl)
        jr      nc, 1$
        inc     l
        ld      a, (hl)
        cp      d
        jr      nc, 1$
        inc     l
        ld      a, e
        cp      (hl)
        jr      nc, 1$
        inc     l
        ld      a, (hl)
        cp      Z_HIGH (iy)
        jr      nc, 1$
        inc     l
        ld      a, Z_LOW (iy)
        cp      (hl)
        jr      nc, 1$
        inc     l
        bit     SOLID_BIT, (hl)
        jr      z, 1$

        push    de
        push    iy
        pop     de
        call    is_thing
        pop     de
        jr      z, 1$

        ld      de, (_things_end)
        call    is_thing
        ld      de, #0
        ret     z
        ld      d, h
        ld      a, l
        and     #-THING_SIZE
        ld      e, a
        ret

; Sets Z if HL points into the thing at DE.
is_thing::
        ld      a, l
        and     #-THING_SIZE
        cp      e
        ret     nz
        ld      a, h
        cp      d
        ret

; Sets carry if the thing at IY hides the thing at IX wherever their pictures meet: it is nearer
; along some axis, and further along none. The eye is to the east, to the south and above.
hides::
        ld      a, U_LOW (ix)
        cp      U_HIGH (iy)
        ret     nc
        ld      a, V_LOW (iy)
        cp      V_HIGH (ix)
        ret     nc
        ld      a, Z_LOW (ix)
        cp      Z_HIGH (iy)
        ret     nc
        ld      a, U_LOW (iy)
        cp      U_HIGH (ix)
        ccf
        ret     c
        ld      a, V_LOW (ix)
        cp      V_HIGH (iy)
        ccf
        ret     c
        ld      a, Z_LOW (iy)
        cp      Z_HIGH (ix)
        ccf
        ret

; Sets carry if the bounds at HL meet those in C, B, E and D: left, right, top and bottom.
; HL stays within them.
bounds_meet::
        ld      a, (hl)
        cp      b
        ret     nc
        inc     hl
        ld      a, c
        cp      (hl)
        ret     nc
        inc     hl
        ld      a, (hl)
        cp      d
        ret     nc
        inc     hl
        ld      a, e
        cp      (hl)
        ret

; Loads the bounds at HL into C, B, E and D.
load_bounds::
        ld      c, (hl)
        inc     hl
        ld      b, (hl)
        inc     hl
        ld      e, (hl)
        inc     hl
        ld      d, (hl)
        ret
