#include "chance.h"

#include "creatures.h"
#include "prose.h"
#include "random.h"
#include "sounds.h"
#include "world.h"

static const char *const omens[] = {
    "Somewhere a long way off, and therefore quite near, something howls.",
    "The planet creaks, and takes itself in another inch.",
    "Your radiation badge ticks thoughtfully.",
    "You hear footsteps ahead. They are yours, coming round the world.",
    "A warm draught goes by, and a little later goes by again.",
    "For a moment the walls flicker, and you glimpse the Examiner eating a sandwich.",
};

static void shake_roof(void) {
    if (random_below(2)) {
        tell("The roof sags further. Get out!");
        play(&sound_rumble);
    } else {
        tell("The roof and the floor, which have been drawing closer for years, meet.");
        play(&sound_blast);
        fate = KILLED;
    }
}

void random_events(void) {
    if (roof_loose) {
        shake_roof();
        if (fate != ALIVE) {
            return;
        }
    } else {
        const uint8_t event = random_below(120);
        if (event < COUNT_OF(omens)) {
            tell(omens[event]);
        } else if (event < COUNT_OF(omens) + 3 && LEVEL_OF(here) && !fuse) {
            // Never while a fuse burns, as the only way out might be past the gourd.
            roof_loose = true;
            tell("A tremor! The roof splits and starts to come down. Leave at once!");
            play(&sound_rumble);
        }
    }
    creatures_act();
}
