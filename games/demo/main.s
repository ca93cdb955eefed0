; The demo: a saucer gathers stars over a sunset. Start-up and the main loop.
;
; The program never calls the ROM. It lives in 0x8000-0xBFFF, which is uncontended and never
; paged on any model. Each frame has two parts: while the beam draws the sky and the sea,
; `paint_border` follows it line by line; the game then runs in what is left, behind the beam,
; so that nothing flickers. The speaker plays through both.

        .include "demo.inc"

STACK           = 0xBD00
INTERRUPT_JUMP  = 0xBDBD
VECTORS         = 0xBE00
JP_OPCODE       = 0xC3

        .area   CODE

start::
        di
        ld      sp, #STACK
        call    install_interrupt
        call    prepare_voice
        call    prepare_screen
        call    draw_scene
        call    prepare_player
        call    prepare_stars
        call    match_border_to_model
        call    detect_stick            ; straight after an interrupt, as it needs

main_loop::
        call    paint_border
        call    advance_music
        call    read_controls
        call    move_player
        call    weave_ribbon
        call    catch_stars
        call    nc, animate_scene       ; a frame has no room for both
        call    draw_player
        ld      hl, #frames
        inc     (hl)
        jr      main_loop

; The low byte of an IM 2 vector is whatever is on the bus, so all 257 bytes are the same.
install_interrupt::
        ld      hl, #VECTORS
        ld      de, #VECTORS + 1
        ld      bc, #256
        ld      (hl), #>INTERRUPT_JUMP
        ldir
        ld      a, #JP_OPCODE
        ld      (INTERRUPT_JUMP), a
        ld      hl, #interrupt
        ld      (INTERRUPT_JUMP + 1), hl
        ld      a, #>VECTORS
        ld      i, a
        im      2
        ret

frames::        .db     0               ; counts up, and wraps

; Tables that start-up fills, which are not on the tape. Each starts on a page.
        .area   BUFFERS

font::          .ds     96 * 8
border_lines::  .ds     256
sky_lines::     .ds     512
off_screen::    .ds     256
saucer_shapes:: .ds     3 * 256
star_shapes::   .ds     8 * 8
