#include "stage.h"

#include <string.h>

#include "pointer.h"

enum { MOST_SPOTS = 28, SAVED_COLUMNS = 3 };

// Low memory holds the table of reversed bits, and then 512 bytes for a prop or the saved columns.
#define SCRATCH ((uint8_t *)LOW_MEMORY + 256)

void unpack(const void *packed, void *to);
void make_reversed_bits(void);
void swap_columns(Column *left, Column *right);
void show_column(const Column *from, uint16_t row_and_column);
const uint8_t *blend_column(uint8_t *to, const uint8_t *from);
extern uint8_t blend_lines, blend_shift;

Column stage[SCREEN_COLUMNS];
Spot spots[MOST_SPOTS];
uint8_t spot_count;
uint8_t sprite_x, sprite_y;
bool sprite_flipped;
static uint8_t first_saved;

void stage_start(void) {
    make_reversed_bits();
}

static void take_apart(const Picture *picture, void *to) {
    const uint8_t size = picture->spot_count * sizeof(Spot);
    memcpy(&spots[spot_count], picture->spots, size);
    spot_count += picture->spot_count;
    unpack((const uint8_t *)picture->spots + size, to);
}

void stage_room(const Picture *room) {
    spot_count = 0;
    sprite_flipped = false;
    take_apart(room, stage);
}

void stage_prop_at(const Picture *prop, uint8_t column) {
    static const uint8_t *from;
    static Column *to;
    static Cells cells;
    cells = prop->cells;
    to = &stage[column];
    from = SCRATCH;
    take_apart(prop, SCRATCH);
    for (; cells.width; cells.width--, to++) {
        const uint8_t lines = cells.height * 8;
        memcpy(to->pixels + (uint8_t)(cells.row * 8), from, lines);
        from += lines;
        memcpy(to->attributes + cells.row, from, cells.height);
        from += cells.height;
    }
}

void stage_prop(const Picture *prop) {
    stage_prop_at(prop, prop->cells.column);
}

void stage_mirror(void) {
    for (Column *left = stage, *right = &stage[SCREEN_COLUMNS - 1]; left < right;) {
        swap_columns(left++, right--);
    }
    for (uint8_t index = 0; index < spot_count; index++) {
        Cells *cells = &spots[index].cells;
        cells->column = SCREEN_COLUMNS - cells->column - cells->width;
    }
}

void stage_sprite(const Sprite *sprite) {
    static const uint8_t *from;
    static uint8_t *to;
    from = sprite->bytes;
    to = stage[sprite_x / 8].pixels + sprite_y;
    blend_lines = sprite->lines;
    blend_shift = sprite_x % 8;
    sprite_y += blend_lines;
    if (sprite->columns == 1) {
        blend_column(to, from);
    } else if (sprite_flipped) {
        blend_column(to, blend_column(to + sizeof(Column), from));
    } else {
        blend_column(to + sizeof(Column), blend_column(to, from));
    }
}

void stage_body(const Sprite *body) {
    uint8_t *cell = stage[sprite_x / 8].attributes + sprite_y / 8;
    const uint8_t *colour = body->bytes + BODY_ROWS * 8 * 4;
    for (uint8_t row = 0; row != FIGURE_ROWS; row++, cell++, colour++) {
        if (row < BODY_ROWS && *colour) {
            cell[0] = cell[sizeof(Column)] = *colour;
        } else {
            cell[0] &= ~INK_BITS;
            cell[sizeof(Column)] &= ~INK_BITS;
        }
    }
    stage_sprite(body);
}

Spot *stage_spot(uint8_t thing) {
    static Spot *spot;
    spot = &spots[spot_count++];
    spot->thing = thing;
    spot->cells.column = (uint8_t)(sprite_x + 4) / 8;
    spot->cells.row = sprite_y / 8;
    spot->cells.width = spot->cells.height = 2;
    return spot;
}

const Spot *stage_spot_at(uint8_t column, uint8_t row) {
    static const Spot *found, *spot;
    uint8_t least = UINT8_MAX;
    found = NULL;
    spot = spots;
    for (uint8_t left = spot_count; left; left--, spot++) {
        if ((uint8_t)(column - spot->cells.column) >= spot->cells.width) {
            continue;
        }
        const uint8_t size = spot->cells.width + spot->cells.height;
        if ((uint8_t)(row - spot->cells.row) < spot->cells.height && size <= least) {
            least = size;
            found = spot;
        }
    }
    return found;
}

void stage_save(uint8_t column) {
    first_saved = column < SCREEN_COLUMNS - SAVED_COLUMNS ? column : SCREEN_COLUMNS - SAVED_COLUMNS;
    memcpy(SCRATCH, &stage[first_saved], SAVED_COLUMNS * sizeof(Column));
}

void stage_restore(void) {
    memcpy(&stage[first_saved], SCRATCH, SAVED_COLUMNS * sizeof(Column));
}

static void show(uint8_t column, uint8_t first_row, uint8_t columns) {
    pointer_avoid(first_row, STAGE_ROWS - first_row);
    for (; columns; columns--, column++) {
        show_column(&stage[column], first_row << 8 | column);
    }
    pointer_release();
}

void stage_show(void) {
    show(0, 0, SCREEN_COLUMNS);
}

void stage_show_saved(uint8_t first_row) {
    show(first_saved, first_row, SAVED_COLUMNS);
}
