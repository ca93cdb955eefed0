; The stage's layout, as in stage.h.
STAGE_ROWS      = 16
STAGE_LINES     = 128
COLUMN_BYTES    = 144
REVERSED_BITS   = 0x5B00                ; a table of each byte's mirror image
