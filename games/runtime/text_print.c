#include "text.h"

void text_print(const char *string) {
    const uint8_t left = text_x;
    for (; *string; string++) {
        if (*string == '\n') {
            text_x = left;
            text_row++;
        } else {
            text_char(*string);
        }
    }
}
