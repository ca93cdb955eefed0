#include "cast.h"

#include "art.h"
#include "audio.h"
#include "panel.h"
#include "pointer.h"
#include "view.h"

enum { STEP = 8, LAST_X = 240, HEAD_ROW = 9, ELBOW_ROOM = 20 };

static const Sprite *const bodies[] = {&sprite_vera,  &sprite_otto,    &sprite_crane,
                                       &sprite_felix, &sprite_colonel, &sprite_odile};

Actor cast[ODILE - VERA + 1];
uint8_t playing, resting;
Actor *player, *partner;
static bool facing_left;

void play_as(uint8_t person) {
    playing = person;
    resting = VERA + OTTO - person;
    player = ACTOR(playing);
    partner = ACTOR(resting);
    facing_left = player->x >= SCREEN_WIDTH / 2;
    panel_is_stale = true;
    if (player->room == shown_room) {
        draw_room();
    } else {
        instance_show(player->room);
    }
}

void place(Actor *actor, Instance *room, uint8_t x) {
    const Actor *other = actor == player ? partner : player;
    if (other->room == room && (uint8_t)(other->x - x + FIGURE_WIDTH) < 2 * FIGURE_WIDTH) {
        x = other->x < SCREEN_WIDTH / 2 ? other->x + ELBOW_ROOM : other->x - ELBOW_ROOM;
    }
    actor->room = room;
    actor->x = x;
    actor->y = STANDING;
}

void go_to(uint16_t identity, uint8_t x) {
    place(player, instance_find(identity), x);
    facing_left = x >= SCREEN_WIDTH / 2;
    instance_show(player->room);
}

static void draw_figure(uint8_t person, const Sprite *legs) {
    const Actor *actor = ACTOR(person);
    // On whole cells, so that it can have colours of its own.
    sprite_x = actor->x & -STEP;
    sprite_y = actor->y - BODY_ROWS * 8;
    if (person != playing) {
        stage_spot(person)->cells.height = actor->y == STANDING ? FIGURE_ROWS : BODY_ROWS;
    }
    stage_body(bodies[(uint8_t)(person - VERA)]);
    if (actor->y == STANDING) {
        stage_sprite(legs);
    }
}

void draw_others(void) {
    for (uint8_t person = ODILE; person >= VERA; person--) {
        const Actor *actor = ACTOR(person);
        if (person != playing && actor_is_visible(actor)) {
            sprite_flipped = actor->x >= SCREEN_WIDTH / 2 - FIGURE_WIDTH;
            draw_figure(person, person == ODILE ? &sprite_gown : &sprite_standing);
        }
    }
}

static void pose(uint8_t left, const Sprite *legs) {
    stage_save(left / 8);
    if (actor_is_visible(player)) {
        sprite_flipped = facing_left;
        draw_figure(playing, legs);
    }
}

void draw_player(void) {
    pose(player->x, &sprite_standing);
}

// A step and the place that it left both lie within the three saved columns.
static void step_to(uint8_t x, const Sprite *legs) {
    const uint8_t left = x < player->x ? x : player->x;
    player->x = x;
    pose(left, legs);
    pass_time();
    stage_show_saved(HEAD_ROW);
    stage_restore();
}

static void step_forward(void) {
    const uint8_t next = facing_left ? player->x - STEP : player->x + STEP;
    step_to(next, (next & STEP) ? &sprite_striding : &sprite_passing);
}

// The player would hide anyone who stood in the same place, so stops short.
static uint8_t clear_of_others(uint8_t x) {
    for (const Actor *other = cast; other != cast + COUNT_OF(cast); other++) {
        const uint8_t there = other->x & -STEP;
        if (other != player && other->room == shown_room && other->y == STANDING &&
            (uint8_t)(there - x + STEP) <= 2 * STEP) {
            const bool to_the_right =
                there < FIGURE_WIDTH || (player->x > there && there <= LAST_X - FIGURE_WIDTH);
            return to_the_right ? there + FIGURE_WIDTH : there - FIGURE_WIDTH;
        }
    }
    return x;
}

void walk_to(uint8_t x) {
    if (shown_room->kind >= LIFT_KIND) {
        return;
    }
    x = clear_of_others((x < LAST_X ? x : LAST_X) & -STEP);
    player->x &= -STEP;
    while (player->x != x) {
        facing_left = x < player->x;
        if (pointer_pressed() & CONTROL_FIRE) {
            stage_save(player->x / 8);
            stage_show_saved(HEAD_ROW);
            player->x = x;
            break;
        }
        step_forward();
    }
    step_to(x, &sprite_standing);
}

void walk_beside(const Cells *cells) {
    if (shown_room->kind >= LIFT_KIND) {
        return;
    }
    const uint8_t left = cells->column * 8, end = cells->column + cells->width;
    const bool from_the_right = left < FIGURE_WIDTH || (player->x > left && end < 30);
    walk_to(from_the_right ? end * 8 : left - FIGURE_WIDTH);
    facing_left = from_the_right;
    step_to(player->x, &sprite_standing);
}
