#include "panel.h"

#include "art.h"
#include "cast.h"
#include "items.h"
#include "phrase.h"
#include "pointer.h"

enum { PORTRAIT_CELLS = 4, VERBS_COLUMN = 9, VERB_CELLS = 5, POCKETS_COLUMN = 20 };
enum { POCKET_CELLS = 3, POCKETS_ACROSS = 4 };

void show_portrait(const uint8_t *pixels, uint8_t *to);

static const char verb_labels[][6] = {"Look", "Use", "Take", "Talk", "Drop", "Think"};
static const uint8_t colours[] = {MAGENTA, RED, WHITE, YELLOW, GREEN, CYAN};

bool panel_is_stale;
static uint8_t pockets[ITEM_COUNT];
static Cells cells;

static uint8_t colour_of(uint8_t person) {
    return colours[(uint8_t)(person - VERA)];
}

void draw_portrait(uint8_t person, uint8_t column) {
    cells.column = column;
    cells.row = PANEL_ROW + 1;
    cells.width = cells.height = PORTRAIT_CELLS;
    show_portrait(portraits[(uint8_t)(person - VERA)],
                  screen_address(column * 8, (PANEL_ROW + 1) * 8));
    screen_colour(&cells, PAPER(colour_of(person)) | BRIGHT);
}

void print_name(uint8_t person, uint8_t x, uint8_t row) {
    text_attribute = colour_of(person) | BRIGHT;
    text_x = x;
    text_row = row;
    phrase_add(name_of(person));
    text_print(phrase);
    phrase_clear();
}

void panel_erase(void) {
    static const Cells all = {0, SENTENCE_ROW, SCREEN_COLUMNS, SCREEN_ROWS - SENTENCE_ROW};
    pointer_avoid(SENTENCE_ROW, SCREEN_ROWS - SENTENCE_ROW);
    screen_erase(&all, WHITE);
    panel_is_stale = true;
}

static void draw_character(uint8_t person, uint8_t column) {
    draw_portrait(person, column);
    if (person == playing) {
        print_name(person, column ? 36 : 6, SCREEN_ROWS - 1);
    } else {
        screen_colour(&cells, PAPER(WHITE));
    }
}

static void draw_pocket(uint8_t pocket) {
    cells.column = POCKETS_COLUMN + pocket % POCKETS_ACROSS * POCKET_CELLS;
    cells.row = pocket < POCKETS_ACROSS ? PANEL_ROW + 1 : PANEL_ROW + 4;
    cells.width = cells.height = 2;
    screen_colour(&cells, PAPER(BLUE) | WHITE);
    if (!pockets[pocket]) {
        return;
    }
    const Sprite *icon = icon_of(pockets[pocket]);
    const uint8_t *from = icon->bytes;
    for (uint8_t half = 0; half < 2; half++) {
        uint8_t *to = screen_address(cells.column * 8, cells.row * 8 + 1) + half;
        for (uint8_t left = ICON_LINES; left; left--, from += 2) {
            *to = from[0] ^ from[1];
            to = screen_below(to);
        }
    }
    screen_colour(&cells, PAPER(WHITE));
}

void panel_draw(void) {
    panel_erase();
    draw_character(VERA, 0);
    draw_character(OTTO, PORTRAIT_CELLS);
    text_attribute = GREEN | BRIGHT;
    for (uint8_t verb = 0; verb < COUNT_OF(verb_labels); verb++) {
        text_at(verb % 2 ? 19 : 13, PANEL_ROW + 1 + (verb & ~1));
        text_print(verb_labels[verb]);
    }
    uint8_t item = NOTHING;
    for (uint8_t pocket = 0; pocket < ITEM_COUNT; pocket++) {
        do {
            item++;
        } while (item <= ITEM_COUNT && !holds(item));
        pockets[pocket] = item <= ITEM_COUNT ? item : NOTHING;
        draw_pocket(pocket);
    }
    pointer_release();
    panel_is_stale = false;
}

uint8_t panel_thing_at(uint8_t column, uint8_t row) {
    if (row < PANEL_ROW) {
        return NOTHING;
    }
    row -= PANEL_ROW;
    if (column < VERBS_COLUMN) {
        return column < PORTRAIT_CELLS ? VERA : OTTO;
    }
    if (column < VERBS_COLUMN + 2 * VERB_CELLS) {
        return LOOK + (row & ~1) + (column >= VERBS_COLUMN + VERB_CELLS);
    }
    const uint8_t across = (uint8_t)(column - POCKETS_COLUMN) / (uint8_t)POCKET_CELLS;
    if (across >= POCKETS_ACROSS) {
        return NOTHING;
    }
    return pockets[(uint8_t)(row < POCKET_CELLS ? across : across + POCKETS_ACROSS)];
}
