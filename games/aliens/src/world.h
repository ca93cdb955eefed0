// The map and the shapes. world.py writes their values, and the measures, in feet.
#ifndef WORLD_H
#define WORLD_H

#include "geometry.h"
#include "measures.h"

// A page is 256 feet. The walk leads to the place from the middle of the map.
typedef struct {
    int8_t x_page, z_page;
    uint8_t sight_pages, near_pages;
    uint16_t radius_units;
    const uint8_t *walk, *near, *far;
} Place;

typedef struct {
    uint8_t bearing; // 256ths of a turn
    const uint8_t *shape;
} Hill;

typedef struct {
    Vector low, size;
} Box;

// A way over the lattice of tufts, from so many gaps east and north of the eye. A run is four times
// its length, plus 0 for east, 1 for west or 2 for north. A nought ends them.
typedef struct {
    int8_t x, z;
    uint8_t runs[];
} Route;

// The fields come first, in their own order, and the town from TOWN_PLACE on. An empty one, always
// in sight, ends them.
extern const Place places[PLACE_COUNT + 1];
extern const Hill hills[HILL_COUNT];

extern const Vector fields[FIELD_COUNT], runway;
extern const Box buildings[BUILDING_COUNT], main_street;
extern const Box bridge_parts[BRIDGE_PART_COUNT], under_bridge;

extern const uint8_t pod_shape[], standing_shape[], stooping_shape[], flier_shape[];
extern const uint8_t distant_shape[];
extern const uint8_t *const tentacle_shapes[TENTACLE_COUNT];
extern const uint8_t cracks_shape[];

// One for each sector of headings.
extern const Route *const tuft_routes[SECTOR_COUNT];

#endif
