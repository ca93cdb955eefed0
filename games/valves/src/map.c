#include "map.h"

#include "chamber.h"
#include "items.h"
#include "keys.h"
#include "motion.h"
#include "ship.h"
#include "text.h"
#include "view.h"

#define MAP_COLUMN 1
#define MAP_ROW 2
#define KEY_COLUMN 19
#define KEY_ROW 3

typedef enum { PLAIN, WITH_VALVE, COLD, WARM, SYMBOLS } Symbol;

// The five middle lines of a cell.
static const uint8_t symbols[SYMBOLS][5] = {
    {0x00, 0x38, 0x38, 0x38, 0x00},
    {0x10, 0x38, 0x7C, 0x38, 0x10},
    {0x7C, 0x44, 0x44, 0x44, 0x7C},
    {0x7C, 0x7C, 0x7C, 0x7C, 0x7C},
};

// Each line of a cell is 256 bytes after the last.
#define LINE(number) ((number)*256)

static void draw_symbol(uint8_t *cell, uint8_t symbol) {
    for (uint8_t line = 0; line < sizeof(symbols[0]); line++) {
        cell[LINE(line + 1)] = symbols[symbol][line];
    }
}

static void draw_doors(uint8_t *cell, uint8_t open) {
    if (open & DOOR(EAST)) {
        cell[LINE(3)] |= 0x07;
    }
    if (open & DOOR(WEST)) {
        cell[LINE(3)] |= 0xC0;
    }
    if (open & DOOR(NORTH)) {
        cell[LINE(0)] = 0x10;
        cell[LINE(1)] |= 0x10;
    }
    if (open & DOOR(SOUTH)) {
        cell[LINE(5)] |= 0x10;
        cell[LINE(6)] = cell[LINE(7)] = 0x10;
    }
}

static void draw_room(const Instance *room) {
    uint8_t number = room->identity, symbol = PLAIN, attribute = GREEN;
    const Chamber *found = chamber_find(number);
    const Place *valve = place_in(number, LOOSE_VALVE);
    if (found) {
        symbol = place_in(number, SEATED_VALVE) ? WARM : COLD;
        attribute = BRIGHT | valve_kinds[found->kind].colour;
    } else if (valve) {
        symbol = WITH_VALVE;
        attribute = BRIGHT | valve_kinds[KIND(valve->content)].colour;
    }
    uint8_t column = MAP_COLUMN + number % MAP_SIZE, row = MAP_ROW + number / MAP_SIZE;
    uint8_t *cell = screen_address(column * 8, row * 8);
    draw_symbol(cell, symbol);
    draw_doors(cell, room->state >> DOORS_SHIFT);
    *screen_attribute(column, row) = room == shown_room ? FLASH | attribute : attribute;
}

bool map_show(void) {
    screen_erase(&view, BRIGHT | WHITE);
    items_save();
    for (const Instance *room = instances; room != instances + ROOMS; room++) {
        if (room->state & SEEN) {
            draw_room(room);
        }
    }
    for (uint8_t symbol = PLAIN; symbol < SYMBOLS; symbol++) {
        draw_symbol(screen_address(KEY_COLUMN * 8, (KEY_ROW + 2 * symbol) * 8), symbol);
    }
    *screen_attribute(KEY_COLUMN, KEY_ROW + 2 * SYMBOLS) = FLASH | BRIGHT | WHITE;
    text_attribute = CYAN;
    text_at(KEY_COLUMN + 2, KEY_ROW);
    text_print("ROOM\n\nVALVE\n\nCHAMBER\n\nACTIVATED\n\nYOU");
    text_attribute = YELLOW;
    text_at(KEY_COLUMN, KEY_ROW + 11);
    text_print("H  PLAY ON\n\nX  GIVE UP");
    wait_for_key();
    controls_pressed();
    return !KEY_IS_DOWN(KEY_X);
}
