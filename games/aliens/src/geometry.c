#include "geometry.h"

int16_t along(const Vector *vector, const Vector *direction) {
    return scale(vector->x, direction->x) + scale(vector->y, direction->y) +
           scale(vector->z, direction->z);
}

uint16_t magnitude(int16_t value) {
    return value < 0 ? -value : value;
}

int16_t limit(int16_t value, int16_t bound) {
    if (value < 0) {
        return (uint16_t)-value > (uint16_t)bound ? -bound : value;
    }
    return (uint16_t)value > (uint16_t)bound ? bound : value;
}

uint16_t rough_length(int16_t x, int16_t z) {
    uint16_t across = magnitude(x);
    uint16_t ahead = magnitude(z);
    return across > ahead ? across + ahead / 2 : ahead + across / 2;
}
