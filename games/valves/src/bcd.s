; Decimal sums, which C cannot ask the processor for.

        .area   _CODE

_bcd_add::
        ld      a, l
        add     a, e
        daa
        ld      e, a
        ld      a, h
        adc     a, d
        daa
        ld      d, a
        ret
