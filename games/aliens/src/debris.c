#include "debris.h"
#include "wire.h"

// Units, for the smallest. An explosion starts as if it were some ticks old.
#define SCATTER_PER_TICK 8
#define HEAD_START 6

// Drawing must leave the game's own random numbers alone.
static int16_t debris(uint16_t spread) {
    static uint16_t seed;
    seed = seed * 5 + 0x3B9D;
    uint8_t chance = seed >> 8;
    int16_t distance = chance & 0x20 ? spread : spread >> 2;
    if (chance & 0x40) {
        distance += spread >> 1;
    }
    return chance & 0x80 ? distance : -distance;
}

void scatter(uint8_t age, uint8_t doublings) {
    uint16_t spread = ((age + HEAD_START) * SCATTER_PER_TICK) << doublings;
    Vertex *vertex = VERTICES;
    for (uint8_t left = vertex_count; left; left--, vertex++) {
        vertex->at.x += debris(CAMERA_X(spread));
        vertex->at.y += debris(spread);
    }
}
