// The hooks and handlers of each template, and what the rooms ask of one another.
#ifndef ROOMS_H
#define ROOMS_H

#include "art.h"
#include "audio.h"
#include "cast.h"
#include "items.h"
#include "speech.h"
#include "story.h"
#include "view.h"

// Where people stand, in pixels across.
enum { LIFT_X = 220, CELLAR_DOOR_X = 176, HATCH_X = 136 };

void dress_lobby(Instance *room);
bool handle_lobby(Instance *room, uint8_t verb, uint8_t thing);

void dress_mezzanine(Instance *room);
bool handle_mezzanine(Instance *room, uint8_t verb, uint8_t thing);

void dress_penthouse(Instance *room);
bool handle_penthouse(Instance *room, uint8_t verb, uint8_t thing);

void board_lift(void);
bool handle_lift(Instance *room, uint8_t verb, uint8_t thing);

void dress_hall(Instance *room);
bool handle_hall(Instance *room, uint8_t verb, uint8_t thing);
uint8_t hall_door_x(uint8_t door);

void set_up_guest_room(Instance *room);
void enter_guest_room(Instance *room);
void leave_room(Instance *room);
void dress_guest_room(Instance *room);
bool handle_guest_room(Instance *room, uint8_t verb, uint8_t thing);
// Takes a place in an odd-numbered bedroom, and gives the same place in this one.
uint8_t bedroom_x(const Instance *room, uint8_t x);

// The missing room is a bedroom like the rest, but for these things.
bool handle_missing_room(uint8_t verb, uint8_t thing);

// The bedroom whose telephone the close-up shows.
extern Instance *telephone_owner;
void open_telephone(Instance *owner, bool lifted);
void enter_telephone(Instance *room);
void dress_telephone(Instance *room);
bool handle_telephone(Instance *room, uint8_t verb, uint8_t thing);
// Makes the call and closes the close-up, unless the number needs more digits.
void place_call(uint16_t number);

enum { VAULTS = 16, HANDLE_VAULT_ID = FIRST_VAULT_ID + 11, SHAFT_VAULT_ID = FIRST_VAULT_ID + 15 };
void set_up_vault(Instance *room);
void enter_vault(Instance *room);
void dress_vault(Instance *room);
bool handle_vault(Instance *room, uint8_t verb, uint8_t thing);
bool music_is_in_the_shaft(void);
bool handle_hatch(const Instance *room, uint8_t verb);

void enter_street(Instance *room);
void dress_street(Instance *room);
bool handle_street(Instance *room, uint8_t verb, uint8_t thing);
// Turns the spot for all the windows into one for the window at a cell.
void pick_window(uint8_t column, uint8_t row);

// Mr Crane, Felix, the Colonel and Miss Lark, wherever they are.
bool handle_suspect(uint8_t verb, uint8_t person);
// These send them back to their posts.
void seat_crane(void);
void seat_felix(void);

#endif
