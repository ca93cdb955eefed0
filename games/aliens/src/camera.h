// The pilot's eye, fixed at the start of a picture so that a tick cannot move it half way through.
#ifndef CAMERA_H
#define CAMERA_H

#include "view.h"
#include "wire.h"
#include "world.h"

// In feet.
extern Vector eye;
extern Angle eye_heading, eye_pitch;

void camera_start(void);

// These set `origin`: to the eye, to an offset from it, or by a walk from the middle of the map.
void origin_at_eye(void);
void origin_at_offset(const Vector *offset);
void origin_at_walk(const uint8_t *walk);
void origin_at_middle(void);

void offset_from_eye(const Vector *point, Vector *offset);

// The distance over the ground to a point, roughly, in 256s of feet.
uint8_t pages_to(int8_t x_page, int8_t z_page);
uint8_t pages_to_place(const Place *place);

// Skips the places that are too far away to be seen.
const Place *next_in_sight(const Place *place);

#endif
