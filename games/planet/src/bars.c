#include "bars.h"

#include "exam.h"
#include "prose.h"
#include "row.h"
#include "scenes.h"
#include "world.h"

#include <string.h>

static const uint8_t level_inks[LEVELS] = {YELLOW, CYAN, GREEN};
static const char *const level_names[LEVELS] = {"Crust", "Mantle", "Core"};

static char bar[COLUMNS + 1];

uint8_t bars_ink(void) {
    return fate == ALIVE ? level_inks[LEVEL_OF(here)] : WHITE;
}

void bars_colour_row(uint8_t row, uint8_t attribute) {
    memset(screen_attribute(0, row), attribute, SCREEN_COLUMNS);
}

static void put(uint8_t column, const char *text) {
    memcpy(bar + column, text, strlen(text));
}

static void put_number(uint8_t column, const char *label, uint16_t number) {
    put(column, label);
    put(column + strlen(label) + 1, decimal(number));
}

static void begin_bar(void) {
    memset(bar, ' ', COLUMNS);
}

static void end_bar(uint8_t row) {
    bars_colour_row(row, PAPER(bars_ink()));
    row_draw(row, bar);
}

void bars_draw(uint8_t lower_row) {
    begin_bar();
    if (fate == ALIVE) {
        const char *level = level_names[LEVEL_OF(here)];
        put(1, can_see() ? room_name(here) : "Darkness");
        put(COLUMNS - strlen(level), level);
    } else {
        put(1, "DWINDLE");
        put(COLUMNS - 17, "Star Navy College");
    }
    end_bar(0);

    begin_bar();
    put_number(17, "Attempt", attempt);
    if (fate != WAITING) {
        put_number(1, "World", world_number);
        put_number(COLUMNS - 10, "Minute", minute);
    }
    end_bar(lower_row);
}

void bars_prompt(uint8_t row, const char *prompt) {
    begin_bar();
    put((uint8_t)(COLUMNS - strlen(prompt)) / 2, prompt);
    end_bar(row);
}
