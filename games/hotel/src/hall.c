// A hall's identity is its floor.
#include "rooms.h"

enum { DOOR_CELLS = 3, DOOR_Y = 40, DOOR_ROWS = 8, DIGIT_WIDTH = 4, INSIDE_THE_DOOR_X = 8 };

static const Sprite *const digits[] = {
    &sprite_digit_0, &sprite_digit_1, &sprite_digit_2, &sprite_digit_3, &sprite_digit_4,
    &sprite_digit_5, &sprite_digit_6, &sprite_digit_7, &sprite_digit_8, &sprite_digit_9};

uint8_t hall_door_x(uint8_t door) {
    return door * DOOR_CELLS * 8 - 20;
}

static Instance *room_behind(const Instance *hall, uint8_t door) {
    return instance_find(hall->identity * ROOMS_PER_FLOOR + door);
}

// From the right, as `sprite_x` moves left.
static void draw_number(uint16_t number) {
    sprite_x += number < 1000 ? 15 : 17;
    for (; number; number /= 10) {
        sprite_y = DOOR_Y + 2;
        stage_sprite(digits[number % 10]);
        sprite_x -= DIGIT_WIDTH;
    }
}

// The wallpaper is green in the picture.
static void paper_walls(uint8_t floor) {
    static const uint8_t papers[] = {PAPER(GREEN), PAPER(CYAN), PAPER(MAGENTA), PAPER(WHITE)};
    const uint8_t paper = papers[floor % COUNT_OF(papers)];
    for (Column *column = stage; column != stage + SCREEN_COLUMNS; column++) {
        uint8_t *cell = column->attributes;
        for (uint8_t left = STAGE_ROWS; left; left--, cell++) {
            if (*cell == PAPER(GREEN)) {
                *cell = paper;
            }
        }
    }
}

void dress_hall(Instance *room) {
    paper_walls(room->identity);
    for (uint8_t door = 1; door <= hotel_plan.doors; door++) {
        const Instance *behind = room_behind(room, door);
        sprite_x = (door - 1) * DOOR_CELLS * 8;
        sprite_y = DOOR_Y;
        Spot *spot = stage_spot(BLANK_WALL);
        spot->number = door;
        spot->cells.width = DOOR_CELLS;
        spot->cells.height = DOOR_ROWS;
        if (behind->state & HAS_DOOR) {
            spot->thing = ROOM_DOOR;
            stage_prop_at(&art_door, sprite_x / 8);
            draw_number(behind->identity);
        }
    }
}

bool handle_hall(Instance *room, uint8_t verb, uint8_t thing) {
    if (thing == ROOM_DOOR && verb == USE) {
        const Instance *behind = room_behind(room, target.number);
        go_to(behind->identity, bedroom_x(behind, INSIDE_THE_DOOR_X));
    } else if (thing == BLANK_WALL && (verb == USE || verb == TALK)) {
        for (uint8_t knock = 0; knock < 3; knock++) {
            sound_effect(&knock_sound);
            wait_frames(8);
        }
        say(SAY_WALL_KNOCKED);
    } else {
        return false;
    }
    return true;
}
