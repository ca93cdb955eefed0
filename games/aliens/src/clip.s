; Cuts a line down to the part that is in view, in three dimensions.

        .include "view.inc"
        .area   _FAST

        .macro  GET high, low, index, field
        ld      low, field (index)
        ld      high, field + 1 (index)
        .endm

        .macro  PUT high, low, index, field
        ld      field (index), low
        ld      field + 1 (index), high
        .endm

; Moves one coordinate of the end at IX to the fraction DE of the way from the end at IY.
        .macro  INTERPOLATE field
        GET     h, l, ix, field
        GET     b, c, iy, field
        push    bc
        or      a
        sbc     hl, bc
        call    _scale
        pop     hl
        add     hl, de
        PUT     h, l, ix, field
        .endm

; How far inside the plane the end is, into HL.
        .macro  DEPTH index, field, sign
        GET     h, l, index, VERTEX_Z
        GET     b, c, index, field
        .ifgt   sign
        or      a
        sbc     hl, bc
        .else
        add     hl, bc
        .endif
        .endm

; Brings an end that is beyond the plane `field` = `sign` * z onto it.
        .macro  CLIP_TO plane, field, other, sign, ?done
        ld      b, #plane
        call    choose_end
        jp      z, done
        DEPTH   ix, field, sign
        ex      de, hl
        DEPTH   iy, field, sign
        call    crossing
        INTERPOLATE other
        pop     de
        INTERPOLATE VERTEX_Z
        .iflt   sign
        NEGATE  h, l
        .endif
        PUT     h, l, ix, field
        call    recode
        jp      nz, unseen
done:
        .endm

; Clips `line_ends`, which have been projected. Returns false if nothing is left.
_clip_line::
        push    ix
        call    codes
        and     c
        jp      nz, unseen
        CLIP_TO BEYOND_BOTTOM, VERTEX_Y, VERTEX_X, -1
        CLIP_TO BEYOND_RIGHT, VERTEX_X, VERTEX_Y, 1
        CLIP_TO BEYOND_LEFT, VERTEX_X, VERTEX_Y, -1
        CLIP_TO BEYOND_TOP, VERTEX_Y, VERTEX_X, 1
        ld      hl, #_line_ends
        ld      a, (_line_ends + VERTEX_LINE)
        call    settle
        jr      c, unseen
        ld      hl, #_line_ends + VERTEX_SIZE
        ld      a, (_line_ends + VERTEX_SIZE + VERTEX_LINE)
        call    settle
        jr      c, unseen
        pop     ix
        ld      a, #1
        ret
unseen:
        pop     ix
        xor     a
        ret

; Sets zero if neither end is beyond the plane in B. Otherwise IX is the end that is, and IY the
; other.
choose_end:
        call    codes
        or      c
        and     b
        ret     z
        ld      a, c
        and     b
        ld      ix, #_line_ends
        ld      iy, #_line_ends + VERTEX_SIZE
        ret     nz
        ld      ix, #_line_ends + VERTEX_SIZE
        ld      iy, #_line_ends
        inc     a
        ret

; The planes that the first end is beyond into C, and the second into A and E.
codes:
        ld      hl, #_line_ends + VERTEX_LINE
        call    1$
        ld      c, a
        ld      hl, #_line_ends + VERTEX_SIZE + VERTEX_LINE
1$:     ld      a, (hl)
        rlca
        sbc     a, a
        and     (hl)
        and     #BEYOND_ANY
        ld      e, a
        ret

; Where a line with depths HL and DE meets the plane. Returns the fraction in DE and on the stack.
crossing:
        ld      a, l
        sub     e
        ld      e, a
        ld      a, h
        sbc     a, d
        ld      d, a
        call    _fraction
        pop     hl
        push    de
        jp      (hl)

; Gives the end at IX its new code, marked as yet to be projected. Sets zero if some line is left.
recode:
        GET     b, c, ix, VERTEX_X
        GET     d, e, ix, VERTEX_Y
        GET     h, l, ix, VERTEX_Z
        call    outcode
        or      #OUTSIDE
        ld      VERTEX_LINE (ix), a
        call    codes
        and     c
        ret

; Projects the end at HL, whose line is A, if it was moved. Sets carry if it is behind the eye.
settle:
        rlca
        ret     nc
        push    hl
        pop     ix
        ld      a, VERTEX_Z + 1 (ix)
        rlca
        ret     c
        call    project_clipped
        or      a
        ret

        .area   _DATA
_line_ends::
        .ds     2 * VERTEX_SIZE
