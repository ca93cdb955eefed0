; Assembles a masked sprite written as text: # is ink, o is paper and . is clear. After its width
; in bytes and its height come two bytes for every eight pixels: those that are not ink, and those
; that are not clear. Bits 2 and 0 of the three characters say just that.

        .macro  SPRITE width, height
        .db     width / 8, height
        .endm

        .macro  ROW row
        unlit = 0
        opaque = 1                      ; a marker, which shifts up to count the pixels
        .irpc   pixel, row
        unlit = unlit * 2 + ((''pixel >> 2) & 1)
        opaque = opaque * 2 + (''pixel & 1)
        .ifge   opaque - 256
        .db     unlit, opaque & 255
        unlit = 0
        opaque = 1
        .endif
        .endm
        .endm
