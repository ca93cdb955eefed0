#include "signs.h"

#include "draw.h"
#include "ship.h"

#define SIDES 4
#define ARROW_CELLS 2
#define LOW_ROW (VIEW_ROWS - ARROW_CELLS)
#define ROW_BYTES (8 * SCREEN_COLUMNS)

typedef struct {
    Cells cells, arrow;
    uint16_t words_at; // in the backdrop
    const char *stick, *key;
} Sign;

static const Sign signs[SIDES] = {
    [EAST] = {{25, LOW_ROW, 7, 2}, {30, LOW_ROW, 2, 2}, LOW_ROW *ROW_BYTES + 25, "RIGHT", " OR P"},
    [WEST] = {{0, 0, 6, 2}, {0, 0, 2, 2}, 2, "LEFT", "OR O"},
    [NORTH] = {{26, 0, 6, 2}, {30, 0, 2, 2}, 26, "  UP", "OR Q"},
    [SOUTH] = {{0, LOW_ROW, 6, 2}, {0, LOW_ROW, 2, 2}, LOW_ROW *ROW_BYTES + 2, "DOWN", "OR A"},
};

static uint8_t shown, flashing;

// The low ones are upside down.
static void draw_arrow(uint8_t *to, const uint8_t *from, int8_t step) {
    for (uint8_t lines = 8 * ARROW_CELLS; lines; lines--, to += step) {
        to[0] = *from++;
        to[1] = *from++;
    }
}

static void draw(const Sign *sign) {
    uint8_t column = sign->arrow.column;
    if (sign->arrow.row) {
        draw_arrow(BACKDROP + BACKDROP_BYTES - SCREEN_COLUMNS + column, art_arrows[!column],
                   -SCREEN_COLUMNS);
    } else {
        draw_arrow(BACKDROP + column, art_arrows[!column], SCREEN_COLUMNS);
    }
    letters_on_backdrop(BACKDROP + sign->words_at, sign->stick);
    letters_on_backdrop(BACKDROP + sign->words_at + ROW_BYTES, sign->key);
}

static void erase(const Cells *cells) {
    static const char spaces[] = "       ";
    const char *blank = spaces + sizeof(spaces) - 1 - cells->width;
    uint8_t *corner = BACKDROP + cells->row * ROW_BYTES + cells->column;
    letters_on_backdrop(corner, blank);
    letters_on_backdrop(corner + ROW_BYTES, blank);
    screen_colour(cells, BRIGHT | room_colour());
}

void signs_colour(void) {
    const Sign *sign = signs;
    for (uint8_t side = 0, bits = shown; bits; side++, sign++, bits >>= 1) {
        if (bits & 1) {
            screen_colour(&sign->cells, BRIGHT | WHITE);
            if (side == flashing) {
                screen_colour(&sign->arrow, FLASH | BRIGHT | YELLOW);
            }
        }
    }
}

void signs_show(uint8_t wanted, uint8_t way) {
    uint8_t changed = shown ^ wanted;
    shown = wanted;
    flashing = way;
    for (const Sign *sign = signs; changed; sign++, changed >>= 1, wanted >>= 1) {
        if (changed & 1) {
            if (wanted & 1) {
                draw(sign);
            } else {
                erase(&sign->cells);
            }
            draw_cells(&sign->cells);
        }
    }
    signs_colour();
}

void signs_forget(void) {
    shown = 0;
}
