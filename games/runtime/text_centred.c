#include "text.h"

#include <string.h>

void text_centred(uint8_t row, const char *string) {
    const uint8_t columns = (uint16_t)SCREEN_WIDTH / text_cell_width;
    text_at((uint8_t)(columns - strlen(string)) / 2, row);
    text_print(string);
}
