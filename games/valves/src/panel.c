#include "panel.h"

#include "boxes.h"
#include "chamber.h"
#include "draw.h"
#include "game.h"
#include "items.h"
#include "pictures.h"
#include "ship.h"
#include "text.h"

#define NEWS_ROW VIEW_ROWS
#define VALUE_ROW (VIEW_ROWS + 2)
#define TEXT_COLUMN 11
#define LIVES_COLUMN 13
#define CHAMBERS_COLUMN 18
#define CLOCK_COLUMN 28
#define BOX_CELLS 3
#define LOW_CLOCK 0x0500

static uint8_t drawn_boxes[BOXES];
static PanelWords said;

static void draw_box(uint8_t box) {
    Cells cells = {box * BOX_CELLS, VIEW_ROWS, BOX_CELLS, BOX_CELLS};
    uint8_t code = drawn_boxes[box] = boxes[box];
    const ValveKind *kind = &valve_kinds[KIND(code)];
    screen_picture(&cells, art_box);
    screen_colour(&cells, code ? BRIGHT | kind->colour : GREEN);
    if (code) {
        picture_sprite(kind->art, screen_address(cells.column * 8, (uint8_t)(VIEW_ROWS * 8 + 1)));
    }
}

void panel_follow_boxes(void) {
    for (uint8_t box = 0; box < BOXES; box++) {
        if (drawn_boxes[box] != boxes[box]) {
            draw_box(box);
            return;
        }
    }
}

void panel_counts(void) {
    text_attribute = BRIGHT | WHITE;
    text_at(LIVES_COLUMN, VALUE_ROW);
    text_char('0' + lives);
    text_at(CHAMBERS_COLUMN, VALUE_ROW);
    text_bcd(chambers_activated);
    text_print("/24");
}

static void draw_clock(uint8_t digits) {
    text_attribute = clock < LOW_CLOCK ? BRIGHT | RED : BRIGHT | WHITE;
    text_at(CLOCK_COLUMN + 4 - digits, VALUE_ROW);
    if (digits == 1) {
        text_char('0' + clock % 16);
    } else {
        text_bcd(clock >> 8);
        text_bcd(clock);
    }
}

void panel_tick(void) {
    draw_clock(clock % 16 == 9 ? 4 : 1);
}

static void describe_chamber(void) {
    text_at(TEXT_COLUMN, NEWS_ROW);
    if (room_colour() == WHITE) {
        if (chamber->crew > 9) {
            text_char('0' + chamber->crew / 16);
        }
        text_char('0' + chamber->crew % 16);
        text_print(" SLEEPERS SAFE");
    } else {
        const ValveKind *kind = &valve_kinds[chamber->kind];
        text_print("NEEDS A ");
        text_attribute = BRIGHT | kind->colour;
        text_print(kind->name);
    }
}

// Each stands two columns before its number.
static void draw_icons(void) {
    static const uint8_t columns[] = {LIVES_COLUMN - 2, CHAMBERS_COLUMN - 2, CLOCK_COLUMN - 2};
    Cells cell = {0, VALUE_ROW, 1, 1};
    for (uint8_t icon = 0; icon < COUNT_OF(columns); icon++) {
        cell.column = columns[icon];
        screen_picture(&cell, art_icons[icon]);
        screen_colour(&cell, BRIGHT | room_colour());
    }
}

static void draw_line(uint8_t row, const char *words, uint8_t attribute) {
    Cells line = {TEXT_COLUMN, row, SCREEN_COLUMNS - TEXT_COLUMN, 1};
    screen_erase(&line, attribute);
    if (words) {
        letters_on_screen(screen_address(TEXT_COLUMN * 8, row * 8), words);
    }
}

void panel_say(const PanelWords *words) {
    static const char warning[] = "TOO FEW VALVES TO WIN";
    const char *top = is_winnable ? words->top : warning;
    if (top != said.top) {
        said.top = top;
        if (top) {
            draw_line(NEWS_ROW, top, is_winnable ? BRIGHT | YELLOW : FLASH | BRIGHT | RED);
        } else {
            text_attribute = BRIGHT | room_colour();
            draw_line(NEWS_ROW, deck->name, text_attribute);
            if (chamber) {
                describe_chamber();
            }
        }
    }
    if (words->bottom != said.bottom) {
        said.bottom = words->bottom;
        draw_line(NEWS_ROW + 1, said.bottom, BRIGHT | YELLOW);
    }
}

void panel_follow_room(void) {
    draw_icons();
    said.top = said.bottom = "";
}

void panel_draw(void) {
    for (uint8_t box = 0; box < BOXES; box++) {
        draw_box(box);
    }
    panel_counts();
    draw_clock(4);
    panel_follow_room();
}
