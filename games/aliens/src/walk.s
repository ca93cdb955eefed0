; Takes points into the camera's space with no multiplication. STEPS holds, for each power of two
; feet, what a step of that length east, up or north adds to a point as the camera sees it. A shape
; is a walk by such steps. The sums wrap, so they are exact for any point within 32767 units.
;
; The point is in BC, DE and IY. A step's code is its place in STEPS, plus 1 to go backwards.

        .include "view.inc"

AXIS_LEVEL      = 12                    ; the level at which a step equals an axis of 16384
MARK_VERTEX     = 254                   ; and 255 ends the walk

        .area   _FAST

; Fills STEPS from the nine words at HL: east, up and north as the camera sees them.
_set_steps::
        ld      bc, #AXIS_LEVEL * LEVEL_SIZE
1$:     ld      e, (hl)
        inc     hl
        ld      d, (hl)
        inc     hl
        push    hl
        ld      h, #STEPS >> 8
        ld      a, c
        add     a, #LEVEL_SIZE
        ld      l, a
        ld      a, e
        add     a, a
        ld      (hl), a
        inc     l
        ld      a, d
        rla
        ld      (hl), a
        ld      l, c
        ld      (hl), e
        inc     l
        ld      (hl), d
        .rept   AXIS_LEVEL
        ld      a, l
        sub     #LEVEL_SIZE + 1
        ld      l, a
        sra     d
        rr      e
        ld      a, e                    ; rounded, or the errors of a walk would all add up
        adc     a, b
        ld      (hl), a
        inc     l
        ld      a, d
        adc     a, b
        ld      (hl), a
        .endm
        pop     hl
        inc     c
        inc     c
        ld      a, c
        cp      #(AXIS_LEVEL + 1) * LEVEL_SIZE
        jp      nz, 1$
        ret

        .macro  COMBINE first, second, high, low
        ld      a, low
        first   a, (hl)
        ld      low, a
        inc     l
        ld      a, high
        second  a, (hl)
        ld      high, a
        inc     l
        .endm

        .macro  COMBINE_POINT first, second
        COMBINE first, second, b, c
        COMBINE first, second, d, e
        OF_IY
        ld      a, l
        first   a, (hl)
        OF_IY
        ld      l, a
        inc     l
        OF_IY
        ld      a, h
        second  a, (hl)
        OF_IY
        ld      h, a
        .endm

; Takes the step whose code is in A, and then does `next`.
        .macro  STEP next, ?backwards
        ld      l, a
        rrca
        jr      c, backwards
        COMBINE_POINT add, adc
        next
backwards:
        dec     l
        COMBINE_POINT sub, sbc
        next
        .endm

step:
        STEP    ret

; Takes the steps at HL', each raised by C', up to a mark. Returns with zero set if it is a vertex.
follow:
        ld      h, #STEPS >> 8
next_step:
        exx
        ld      a, (hl)
        inc     hl
        cp      #MARK_VERTEX
        jr      nc, at_mark
        add     a, c
        exx
        STEP    ^/jp next_step/
at_mark:
        exx
        ret

; Starts the walk at HL from `origin`, with every step raised by A.
begin:
        ld      c, a
        exx
        ld      bc, (_origin + VERTEX_X)
        ld      de, (_origin + VERTEX_Y)
        ld      iy, (_origin + VERTEX_Z)
        ret

_origin_at_walk::
        ld      c, #0
        exx
        ld      bc, (_middle_of_map + VERTEX_X)
        ld      de, (_middle_of_map + VERTEX_Y)
        ld      iy, (_middle_of_map + VERTEX_Z)
        call    follow
keep_origin:
        ld      (_origin + VERTEX_X), bc
        ld      (_origin + VERTEX_Y), de
        ld      (_origin + VERTEX_Z), iy
        ret

; Moves `origin` by the Vector at HL: a step for each bit.
_move_origin::
        xor     a
        call    begin
        ld      h, #STEPS >> 8
        exx
        ld      b, #0
1$:     ld      c, b
        ld      e, (hl)
        inc     hl
        ld      d, (hl)
        inc     hl
        bit     7, d
        jr      z, 2$
        inc     c
        NEGATE  d, e
2$:     ld      a, e
        or      a
        jr      nz, 3$
        ld      e, d
        ld      d, a
        ld      a, c
        add     a, #8 * LEVEL_SIZE
        ld      c, a
3$:     srl     d
        rr      e
        jr      nc, 4$
        ld      a, c
        exx
        call    step
        exx
4$:     ld      a, c
        add     a, #LEVEL_SIZE
        ld      c, a
        ld      a, d
        or      e
        jp      nz, 3$
        ld      a, b
        add     a, #VECTOR_SIZE
        ld      b, a
        cp      #LEVEL_SIZE
        jr      nz, 1$
        exx
        jr      keep_origin

; Walks the shape at DE, doubled A times, into VERTICES, and returns its edges in DE.
_place_vertices::
        ld      b, a
        add     a, a
        add     a, a
        add     a, a
        add     a, b
        add     a, a
        ex      de, hl
        ld      b, #0
        call    begin
1$:     call    follow
        jr      nz, 2$
        exx
        ld      a, b
        inc     b
        exx
        add     a, a
        add     a, a
        add     a, a
        ld      l, a
        inc     h                       ; from STEPS to VERTICES
        ld      (hl), c
        inc     l
        ld      (hl), b
        inc     l
        ld      (hl), e
        inc     l
        ld      (hl), d
        inc     l
        OF_IY
        ld      a, l
        ld      (hl), a
        inc     l
        OF_IY
        ld      a, h
        ld      (hl), a
        jp      1$
2$:     exx
        ld      a, b
        ld      (_vertex_count), a
        ex      de, hl
        ret

        .area   _DATA
_origin::
        .ds     VERTEX_SIZE
_vertex_count::
        .ds     1
