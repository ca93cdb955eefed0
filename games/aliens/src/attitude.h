// The aircraft's own axes, worked out from its three angles.
#ifndef ATTITUDE_H
#define ATTITUDE_H

#include "geometry.h"

typedef struct {
    Vector right, up, forward; // Fractions
    Fraction sin_heading, cos_heading;
    Fraction sin_roll, cos_roll;
} Attitude;

extern Attitude attitude;

void attitude_update(void);

// How far an offset lies ahead and to the right on the map, whatever the pitch and roll.
int16_t flat_ahead(const Vector *offset);
int16_t flat_right(const Vector *offset);

// Sets `offset` to the way from the aircraft to a point.
void offset_to(const Vector *point, Vector *offset);

#endif
