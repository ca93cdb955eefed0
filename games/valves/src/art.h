// The pictures in the folder `art`.
#ifndef ART_H
#define ART_H

#include <stdint.h>

// sprite.inc describes the pixels.
typedef struct {
    uint8_t columns, height;
    uint8_t pixels[];
} Sprite;

// Sixteen pixels wide, with no mask.
typedef struct {
    uint8_t height;
    uint8_t pixels[];
} Wall;

// The robot's are mirrored where they lie.
extern Sprite art_robot_front_stand, art_robot_front_left, art_robot_front_right;
extern Sprite art_robot_back_stand, art_robot_back_left, art_robot_back_right;

extern const Sprite art_block, art_vent_block, art_frame_block, art_crate, art_drum, art_cracked;
extern const Sprite art_belt_east, art_belt_west, art_belt_north, art_belt_south;
extern const Sprite art_platform, art_socket, art_spring, art_spikes, art_tall_post, art_short_post;
extern const Sprite art_valve_globe, art_valve_cone, art_valve_ring, art_valve_fork;
extern const Sprite art_spare_robot, art_sleeper;
extern const Sprite art_spark_small, art_spark_large, art_puff_thick, art_puff_thin;
extern const Sprite art_drone_a, art_drone_b, art_hunter_a, art_hunter_b, art_crab_a, art_crab_b;
extern const Sprite art_console, art_shrub, art_pod, art_turbine;
extern const Sprite art_mine, art_shadow;

extern const Wall wall_plate, wall_port, wall_pipes, wall_console, wall_grille, wall_girder;
extern const Wall wall_plant, wall_rim, wall_sill;

// Three cells square.
extern const uint8_t art_box[];

// A cell each: the lives, the chambers and the clock.
extern const uint8_t art_icons[3][8];

// Two cells square, pointing up to the right and up to the left.
extern const uint8_t art_arrows[2][32];

#endif
