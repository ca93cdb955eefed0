#include "launch.h"

#include "keys.h"
#include "random.h"
#include "screen.h"
#include "sound.h"

#include <string.h>

#define CENTRE_Y (SCREEN_HEIGHT / 2)
#define FIRST_RADIUS 40
#define LEFT (SCREEN_WIDTH / 2 - FIRST_RADIUS)
#define LINE_BYTES (2 * FIRST_RADIUS / 8)
#define STARS 90

static Effect engine = {0, 0, 1, 12, 0x1F};

// One line across the planet, with a byte to spare.
static uint8_t line[LINE_BYTES + 1];

// Paints the line from `x` to its end.
static void paint(uint8_t x, uint8_t pattern) {
    const uint8_t index = x >> 3, mask = 0xFF >> (x & 7);
    line[index] ^= (line[index] ^ pattern) & mask;
    for (uint8_t *byte = line + LINE_BYTES; byte != line + index; byte--) {
        *byte = pattern;
    }
}

// The lines `y` above and below the middle of a disc that is lit from the left.
static void draw_lines(uint8_t y, uint8_t half) {
    memset(line, 0, LINE_BYTES);
    paint(FIRST_RADIUS - half, 0xFF);
    paint(FIRST_RADIUS - half / 4, y & 1 ? 0xAA : 0x55);
    paint(FIRST_RADIUS + half / 2, y & 1 ? 0 : y & 2 ? 0x88 : 0x22);
    paint(FIRST_RADIUS + half, 0);
    memcpy(screen_address(LEFT, CENTRE_Y - y), line, LINE_BYTES);
    memcpy(screen_address(LEFT, CENTRE_Y + y), line, LINE_BYTES);
}

static void draw_planet(uint8_t radius, uint8_t last_radius) {
    uint8_t half = radius;
    int16_t outside = -radius; // half * half + y * y - radius * radius, less a half pixel's worth
    for (uint8_t y = 0; y <= last_radius; y++) {
        for (; half && outside > 0; half--) {
            outside -= 2 * half - 1;
        }
        draw_lines(y, half);
        outside += 2 * y + 1;
    }
}

static void draw_stars(void) {
    for (uint8_t star = 0; star < STARS; star++) {
        const uint8_t x = random_byte();
        *screen_address(x, random_below(SCREEN_HEIGHT)) |= 0x80 >> (x & 7);
    }
}

void launch_show(void) {
    uint8_t radius = FIRST_RADIUS, last_radius = FIRST_RADIUS;
    screen_clear(CYAN | BRIGHT);
    draw_stars();
    while (last_radius && !keys_impatient()) {
        draw_planet(radius, last_radius);
        engine.period = 30 + 4 * radius;
        engine.waves = 50 - radius;
        sound_effect(&engine);
        last_radius = radius;
        radius -= radius / 20 + 1;
    }
}
