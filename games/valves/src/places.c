#include "places.h"

#include "plans.h"

#include <string.h>

Place places[PLACES];
uint8_t deal_start, deal_count;

void deal_places(void) {
    Place *place = places;
    const Location *start = place_starts;
    for (uint8_t number = 1; number <= PLACES; number++, place++, start++) {
        place->content =
            number % 16 == deal_count ? EXTRA_LIFE : LOOSE_VALVE + KIND(deal_start + number - 1);
        memcpy(&place->start, start, sizeof(Location));
        memcpy(&place->now, start, sizeof(Location));
    }
}

const Place *place_in(uint8_t room, uint8_t family) {
    for (const Place *place = places; place != places + PLACES; place++) {
        if (place->now.room == room && FAMILY(place->content) == family) {
            return place;
        }
    }
    return NULL;
}
