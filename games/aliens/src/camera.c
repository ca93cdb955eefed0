#include "camera.h"
#include "aircraft.h"
#include "attitude.h"
#include "world.h"

#define EYE_HEIGHT_FEET 12

Vector eye;
Angle eye_heading, eye_pitch;

// As the camera sees it. walk.s starts from here.
Vector middle_of_map;

void camera_start(void) {
    static Vector axes[3], to_middle;
    axes[0].x = CAMERA_X(attitude.right.x);
    axes[1].x = CAMERA_X(attitude.right.y);
    axes[2].x = CAMERA_X(attitude.right.z);
    axes[0].y = attitude.up.x;
    axes[1].y = attitude.up.y;
    axes[2].y = attitude.up.z;
    axes[0].z = CAMERA_Z(attitude.forward.x);
    axes[1].z = CAMERA_Z(attitude.forward.y);
    axes[2].z = CAMERA_Z(attitude.forward.z);
    eye = aircraft.at;
    eye.y += EYE_HEIGHT_FEET;
    eye_heading = aircraft.heading;
    eye_pitch = aircraft.pitch;

    set_steps(axes);
    to_middle.x = MAP_FEET / 2 - eye.x;
    to_middle.y = -eye.y;
    to_middle.z = MAP_FEET / 2 - eye.z;
    origin_at_offset(&to_middle);
    middle_of_map = origin.at;
}

void origin_at_eye(void) {
    origin.at.x = origin.at.y = origin.at.z = 0;
}

void origin_at_offset(const Vector *offset) {
    origin_at_eye();
    move_origin(offset);
}

void origin_at_middle(void) {
    origin.at = middle_of_map;
}

void offset_from_eye(const Vector *point, Vector *offset) {
    *offset = *point;
    offset->x -= eye.x;
    offset->y -= eye.y;
    offset->z -= eye.z;
}
