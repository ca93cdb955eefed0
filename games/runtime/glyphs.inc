; Assembles a font drawn as sheets: eight GLYPHS rows make a sheet, and the glyphs on it stand side
; by side, eight pixels each. Each byte is put in its glyph's place, eight bytes from the last.
        glyph_line = 0

        .macro  GLYPHS row
        bits = 1
        glyph_bytes = 0
        .irpc   pixel, row
        bits = bits * 2 + (''pixel & 1)
        .ifge   bits - 256
        .ifne   glyph_bytes
        . = . + 7
        .endif
        .db     bits & 255
        glyph_bytes = glyph_bytes + 8
        bits = 1
        .endif
        .endm
        glyph_line = (glyph_line + 1) & 7
        .ifne   glyph_line
        . = . - glyph_bytes + 8
        .endif
        .endm
