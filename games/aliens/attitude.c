#include "attitude.h"
#include "aircraft.h"

Attitude attitude;

void attitude_update(void) {
    Attitude *const a = &attitude;
    a->sin_heading = sine(aircraft.heading);
    a->cos_heading = cosine(aircraft.heading);
    a->sin_roll = sine(aircraft.roll);
    a->cos_roll = cosine(aircraft.roll);

    a->forward.y = sine(aircraft.pitch);
    a->horizon.z = cosine(aircraft.pitch);
    a->horizon.x = scale(a->forward.y, a->sin_roll);
    a->horizon.y = -scale(a->forward.y, a->cos_roll);

    a->forward.x = scale(a->sin_heading, a->horizon.z);
    a->forward.z = scale(a->cos_heading, a->horizon.z);

    a->right.x = scale(a->cos_heading, a->cos_roll) + scale(a->sin_heading, a->horizon.x);
    a->right.y = -scale(a->horizon.z, a->sin_roll);
    a->right.z = scale(a->cos_heading, a->horizon.x) - scale(a->sin_heading, a->cos_roll);

    a->up.x = scale(a->cos_heading, a->sin_roll) + scale(a->sin_heading, a->horizon.y);
    a->up.y = scale(a->horizon.z, a->cos_roll);
    a->up.z = scale(a->cos_heading, a->horizon.y) - scale(a->sin_heading, a->sin_roll);
}

int16_t flat_ahead(const Vector *offset) {
    return scale(offset->x, attitude.sin_heading) + scale(offset->z, attitude.cos_heading);
}

int16_t flat_right(const Vector *offset) {
    return scale(offset->x, attitude.cos_heading) - scale(offset->z, attitude.sin_heading);
}

void offset_to(const Vector *point, Vector *offset) {
    offset->x = point->x - aircraft.at.x;
    offset->y = point->y - aircraft.at.y;
    offset->z = point->z - aircraft.at.z;
}
