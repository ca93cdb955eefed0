; Start-up and the frame interrupt. Linked first, so it sets the order of the areas.

VECTORS         = 0xFD00                ; 257 bytes, as the bus may hold anything
VECTOR_BYTE     = 0xFC
INTERRUPT_JUMP  = VECTOR_BYTE * 0x101
STACK_TOP       = 0x0000                ; 511 bytes, down to the vectors
JP_OPCODE       = 0xC3

        .area   _SLOW
        .area   _CODE
        .area   _HOME
        .area   _FAST
        .area   _INITIALIZER
        .area   _GSINIT
        .area   _GSFINAL
        .area   _DATA
        .area   _INITIALIZED
        .area   _END

        .area   _SLOW

start::
        di
        ld      sp, #STACK_TOP

        ld      hl, #s__DATA
        ld      bc, #l__DATA
        xor     a
        call    fill
        ld      hl, #s__INITIALIZER
        ld      de, #s__INITIALIZED
        ld      bc, #l__INITIALIZER
        ldir                            ; never empty: see `random_seed`
        call    s__GSINIT               ; sets the static variables inside functions

        ld      hl, #VECTORS
        ld      bc, #257
        ld      a, h
        ld      i, a
        ld      a, #VECTOR_BYTE
        call    fill
        ld      a, #JP_OPCODE
        ld      (INTERRUPT_JUMP), a
        ld      hl, #interrupt
        ld      (INTERRUPT_JUMP + 1), hl
        im      2
        ei
        call    _main
        jr      start

; Fills BC bytes, two or more, from HL with A.
fill:
        ld      (hl), a
        ld      d, h
        ld      e, l
        inc     de
        dec     bc
        ldir
        ret

        .area   _FAST

interrupt:
        push    af
        push    bc
        push    de
        push    hl
        ld      hl, (_frames)
        inc     hl
        ld      (_frames), hl
        call    scan_controls
        ld      hl, (_on_interrupt)
        ld      a, h
        or      a
        call    nz, call_c
        pop     hl
        pop     de
        pop     bc
        pop     af
        ei
        ret

; Calls the C function at HL, which may change IY.
call_c::
        push    iy
        call    1$
        pop     iy
        ret
1$:     jp      (hl)

_wait_frame::
        halt
        ret

        .area   _GSFINAL
        ret

        .area   _DATA
_frames::
        .ds     2
_on_interrupt::
        .ds     2

        .area   _INITIALIZED
_random_seed::
        .ds     2
        .area   _INITIALIZER
        .dw     1
