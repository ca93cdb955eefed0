#include "text.h"

void text_number(uint16_t number, uint8_t digits) {
    if (number >= 10 || digits > 1) {
        text_number(number / 10, digits ? digits - 1 : 0);
    }
    text_char('0' + number % 10);
}
