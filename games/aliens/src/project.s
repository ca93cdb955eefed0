; Perspective. The camera's axes are scaled so that the view is the pyramid |x| <= z, |y| <= z.

        .include "view.inc"
        .area   _FAST

; Goes to `fail` if HL `first` (high, low) is negative.
        .macro  TEST first, second, high, low, fail
        ld      a, l
        first   a, low
        ld      a, h
        second  a, high
        jp      m, fail
        .endm

        .macro  UNLESS_IN_VIEW fail
        TEST    add, adc, d, e, fail
        TEST    sub, sbc, b, c, fail
        TEST    add, adc, b, c, fail
        TEST    sub, sbc, d, e, fail
        .endm

; Adds a plane to the code in A' on the same test.
        .macro  NOTE first, second, high, low, plane, ?inside
        ld      a, l
        first   a, low
        ld      a, h
        second  a, high
        jp      p, inside
        ex      af, af'
        or      #OUTSIDE | plane
        ex      af, af'
inside:
        .endm

; Takes A from 128ths of half the view's width, or 64ths of half its height, to pixels.
        .macro  TO_PIXELS
        ld      l, a
        add     a, #4
        rrca
        rrca
        rrca
        and     #0x1F
        cpl
        scf
        adc     a, l
        .endm

; Reads the vertex at HL into BC, DE and HL, and pushes the address before its pixel.
        .macro  FETCH
        ld      c, (hl)
        inc     hl
        ld      b, (hl)
        inc     hl
        ld      e, (hl)
        inc     hl
        ld      d, (hl)
        inc     hl
        ld      a, (hl)
        inc     hl
        push    hl
        ld      h, (hl)
        ld      l, a
        .endm

; Returns the code of the point in BC, DE and HL, with zero set if it is in view.
outcode::
        xor     a
        ex      af, af'
        NOTE    sub, sbc, b, c, BEYOND_RIGHT
        NOTE    add, adc, b, c, BEYOND_LEFT
        NOTE    sub, sbc, d, e, BEYOND_TOP
        NOTE    add, adc, d, e, BEYOND_BOTTOM
        ex      af, af'
        ret

; Gives the vertex at HL its pixel and line, or its code. Returns HL at its last byte.
_project::
        FETCH
        call    outcode
        jr      z, keep_pixel
        pop     hl
        inc     hl
        inc     hl
        ld      (hl), a
        ret

; The same for a vertex that has been clipped: at worst it lands on the view's edge.
project_clipped::
        FETCH
keep_pixel:
        call    divide
        pop     hl
        inc     hl
        ld      (hl), a
        inc     hl
        ld      (hl), c
        ret

; The first bits of HL / BC into A, given -BC in DE. A remainder that goes negative is not restored:
; the code crosses to the same place in a second run, which adds where the first subtracts. Whatever
; the numbers, the result has no more than `count` bits.
        .macro  DIVIDE count, ?done
        xor     a
        .rept   count
        add     hl, hl
        add     hl, de
        jr      nc, . + 2 + (5 * count + 3)
        rla
        .endm
        jp      done
        .rept   count
        add     hl, hl
        add     hl, bc
        jr      c, . + 2 - (5 * count + 3)
        rla
        .endm
done:
        .endm

; Divides the size of HL, and measures that from `middle` in pixels, forwards if its sign bit is `onwards`.
        .macro  PLACE count, middle, onwards, ?positive, ?forwards
        bit     7, h
        push    af
        jr      z, positive
        NEGATE  h, l
positive:
        DIVIDE  count
        TO_PIXELS
        ld      l, a
        pop     af
        ld      a, l
        jr      onwards, forwards
        cpl
forwards:
        add     a, #middle
        .endm

; The pixel of the point in BC, DE and HL into A, and its line into C.
divide:
        push    bc
        ld      b, h
        ld      c, l
        NEGATE  h, l
        ex      de, hl
        PLACE   6, VIEW_HEIGHT/2, nz
        pop     hl
        push    af
        PLACE   7, VIEW_WIDTH/2, z
        pop     bc
        ld      c, b
        ret

; Whether any of a ball at `origin`, with a radius of HL units, may be in view.
_origin_near_view::
        ld      de, (_origin + VERTEX_Z)
        add     hl, de
        ld      bc, (_origin + VERTEX_X)
        ld      de, (_origin + VERTEX_Y)
        UNLESS_IN_VIEW 1$
        ld      a, #1
        ret
1$:     xor     a
        ret
