#include "attitude.h"
#include "aircraft.h"

Attitude attitude;

// The four products of two angles' sines and cosines, found from their sum and difference.
static Fraction sin_sin, sin_cos, cos_sin, cos_cos;

static void multiply_out(Angle first, Angle second) {
    static Fraction of_sum, of_difference;
    static Angle sum, difference;
    sum = first + second;
    difference = first - second;
    of_sum = sine(sum) >> 1;
    of_difference = sine(difference) >> 1;
    sin_cos = of_sum + of_difference;
    cos_sin = of_sum - of_difference;
    of_sum = cosine(sum) >> 1;
    of_difference = cosine(difference) >> 1;
    cos_cos = of_difference + of_sum;
    sin_sin = of_difference - of_sum;
}

void attitude_update(void) {
    // To the table's own steps, or the sums would be rounded apart and the view would tremble.
    static Angle heading, pitch, roll;
    heading = TO_SINE_STEP(aircraft.heading);
    pitch = TO_SINE_STEP(aircraft.pitch);
    roll = TO_SINE_STEP(aircraft.roll);
    attitude.sin_heading = sine(heading);
    attitude.cos_heading = cosine(heading);
    attitude.sin_roll = sine(roll);
    attitude.cos_roll = cosine(roll);
    attitude.forward.y = sine(pitch);

    multiply_out(pitch, roll);
    attitude.right.y = -cos_sin;
    attitude.up.y = cos_cos;

    multiply_out(heading, pitch);
    attitude.forward.x = sin_cos;
    attitude.forward.z = cos_cos;

    multiply_out(heading, roll);
    attitude.right.x = cos_cos + scale(sin_sin, attitude.forward.y);
    attitude.right.z = scale(cos_sin, attitude.forward.y) - sin_cos;
    attitude.up.x = cos_sin - scale(sin_cos, attitude.forward.y);
    attitude.up.z = -sin_sin - scale(cos_cos, attitude.forward.y);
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
