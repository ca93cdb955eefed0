// The aircraft. It goes where it points, and a bank turns it.
#ifndef AIRCRAFT_H
#define AIRCRAFT_H

#include "geometry.h"

#define FULL_THROTTLE 14
#define CEILING_FEET 2000

// Speeds are in 256ths of a foot a tick.
#define SPEED_PER_MPH 38
#define MPH(count) ((count)*SPEED_PER_MPH)
#define STALL_SPEED MPH(80)
#define TAKE_OFF_SPEED MPH(100)
#define FASTEST_LANDING MPH(190)

typedef enum { ROLLING, FLYING, WRECKED } Condition;

typedef struct {
    Vector at;     // feet
    Angle heading; // clockwise from north
    Angle pitch;   // nose up, to a quarter turn either way
    Angle roll;    // right wing down
    int16_t speed;
    int16_t climb;
    uint8_t throttle;
    Condition condition;
} Aircraft;

extern Aircraft aircraft;

// Whether it is so far off the map that it is being turned back.
extern bool aircraft_astray;

// Stands a new aircraft at the south end of the runway.
void aircraft_start(void);
void aircraft_tick(void);
void aircraft_wreck(void);

// Adds a gust to each of pitch, roll and heading, with a random sign.
void aircraft_shake(uint16_t strength);

bool aircraft_on_runway(void);
bool aircraft_inverted(void);
bool aircraft_could_land(void);

#endif
