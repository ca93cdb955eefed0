#include "text.h"

void text_bcd(uint8_t number) {
    text_char('0' + (number >> 4));
    text_char('0' + (number & 0x0F));
}
