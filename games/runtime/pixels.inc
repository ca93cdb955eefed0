; Assembles a row of pixels written as text: # is ink and . is paper, in multiples of eight.
; The two characters differ in bit 0. A marker bit shifts up ahead of the pixels to count them.
        .macro  PIXELS row
        bits = 1
        .irpc   pixel, row
        bits = bits * 2 + (''pixel & 1)
        .ifge   bits - 256
        .db     bits & 255
        bits = 1
        .endif
        .endm
        .endm
