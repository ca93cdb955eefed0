; Expands what squeeze.py makes: a stream of bits, the highest first.
;
;   0 bbbbbbbb          a byte
;   1 length distance   a copy of earlier output
;   1 00000000          the end
;
; The length less one is in Elias gamma code. The distance is 10 for one column of the stage, or
; else 0, 110 or 111 and then the distance less one in 3, 8 or 13 bits.

        .include "stage.inc"
        .area   _CODE

; Shifts the next bit into the carry. A holds the unread bits above a marker, and IY what follows.
        .macro  NEXT_BIT
        add     a, a
        call    z, refill
        .endm

; From HL to DE.
_unpack::
        push    hl
        pop     iy
        ld      a, #0x80
next:
        NEXT_BIT
        jr      c, copy
        ld      b, #8
        call    read_number
        ex      de, hl
        ld      (hl), e
        inc     hl
        ex      de, hl
        jr      next

copy:
        ld      bc, #0x0801
1$:     NEXT_BIT
        jr      c, 2$
        inc     c
        djnz    1$
        ret
2$:     ld      b, c
        ld      hl, #1
        dec     b
        call    nz, read_more
        ld      c, l
        inc     c

        ld      b, #3
        NEXT_BIT
        jr      nc, 3$
        ld      hl, #COLUMN_BYTES - 1
        NEXT_BIT
        jr      nc, 4$
        ld      b, #8
        NEXT_BIT
        jr      nc, 3$
        ld      b, #13
3$:     call    read_number
4$:     push    de
        ex      de, hl
        scf
        sbc     hl, de
        pop     de
        ld      b, #0
        ldir
        jr      next

; Reads B bits into HL.
read_number:
        ld      hl, #0
read_more:
        NEXT_BIT
        adc     hl, hl
        djnz    read_more
        ret

; The carry holds the marker.
refill:
        ld      a, 0 (iy)
        inc     iy
        rla
        ret
