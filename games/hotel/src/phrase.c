#include "phrase.h"

#include <string.h>

#include "hotel.h"
#include "pointer.h"

enum { LONGEST_PAGE = 36 * 5 };

extern const char *const thing_names[];

uint16_t blank_number;
uint8_t blank_thing;
const Instance *blank_place;
char phrase[LONGEST_PAGE + 1];
uint8_t phrase_length;
static Cells line = {0, 0, SCREEN_COLUMNS, 1};

void phrase_clear(void) {
    phrase_length = 0;
    phrase[0] = '\0';
}

static void add_number(uint16_t number) {
    if (number >= 10) {
        add_number(number / 10);
    }
    phrase_add_char('0' + number % 10);
}

// expand.s calls this for each of the three blanks.
void phrase_fill_blank(char blank) {
    if (blank == '%') {
        add_number(blank_number);
    } else if (blank == '$') {
        phrase_add(name_of(blank_thing));
    } else {
        blank_number = blank_place->identity;
        phrase_add(scenery_of(blank_place)->name);
    }
}

const char *name_of(uint8_t thing) {
    return thing_names[thing - 1];
}

const char *text_after(const char *text) {
    return text + strlen(text) + 1;
}

void phrase_show(uint8_t row, uint8_t attribute) {
    line.row = row;
    pointer_avoid(row, 1);
    screen_erase(&line, attribute);
    text_attribute = attribute;
    text_at((uint8_t)(TEXT_COLUMNS + 1 - phrase_length) / 2, row);
    text_print(phrase);
    pointer_release();
    phrase_clear();
}
