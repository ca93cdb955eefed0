; Colour bars, border bands, a tune, and a square that follows the stick or Q, A, O and P.
        .area   CODE

start:: di
        ld      sp, #0xFD00
        ld      hl, #0xFE00
        ld      de, #0xFE01
        ld      bc, #256
        ld      (hl), #0xFD
        ldir
        ld      hl, #0xC9FB             ; EI, RET
        ld      (0xFDFD), hl
        ld      a, #0xFE
        ld      i, a
        im      2
        ld      hl, #0x4000
        ld      de, #0x4001
        ld      bc, #6144
        ld      (hl), l
        ldir
        ei
main_loop::
        halt
        ld      c, #7
1$:     ld      a, c
        out     (0xFE), a
        ld      b, #120
2$:     djnz    2$
        dec     c
        jr      nz, 1$
        ld      hl, #0x5800
3$:     ld      a, l
        and     #0x1C
        add     a, a
        ld      (hl), a
        inc     hl
        ld      a, h
        cp      #0x5B
        jr      nz, 3$
        in      a, (0x1F)
        ld      c, a
        ld      a, #0xDF
        in      a, (0xFE)
        cpl
        or      c
        ld      hl, (player_x)
        rra
        jr      nc, 4$
        inc     l
4$:     rra
        jr      nc, 5$
        dec     l
5$:     ld      a, #0xFD
        in      a, (0xFE)
        rra
        jr      nc, 6$
        bit     2, c
        jr      z, 7$
6$:     inc     h
7$:     ld      a, #0xFB
        in      a, (0xFE)
        rra
        jr      nc, 8$
        bit     3, c
        jr      z, 9$
8$:     dec     h
9$:     ld      (player_x), hl
        ld      a, l
        rrca
        rrca
        rrca
        and     #0x1F
        ld      e, a
        ld      a, h
        and     #0x78
        ld      l, a
        ld      h, #0
        add     hl, hl
        add     hl, hl
        ld      d, #0x58
        add     hl, de
        ld      (hl), #0x78
        ld      hl, #frames
        inc     (hl)
        ld      a, (hl)
        and     #0x30
        add     a, #80
        ld      d, a
        ld      c, #12
        ld      a, #1
10$:    xor     #0x10
        out     (0xFE), a
        ld      b, d
11$:    djnz    11$
        dec     c
        jr      nz, 10$
        jp      main_loop

player_x::      .db     120
player_y::      .db     64
frames:         .db     0
