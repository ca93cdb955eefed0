// Wireframes. A shape is a walk that visits its vertices, and then its edges; shapes.py makes them.
#ifndef WIRE_H
#define WIRE_H

#include "geometry.h"

// A point as the camera sees it, in units, but with x (right) halved and z (ahead) taken to three
// eighths. The view, 74 degrees by 41, is then all that has |x| and |y| no more than z.
typedef struct {
    Vector at;
    uint8_t pixel, line; // once projected
} Vertex;

#define CAMERA_X(right) ((right) >> 1)
#define CAMERA_Z(ahead) (((ahead) >> 2) + ((ahead) >> 3))
#define IN_VIEW(vertex) ((vertex).line < 0x80)

// Where the next shape stands.
extern Vertex origin;

// Those of the last shape to be placed.
#define VERTICES ((Vertex *)0xFB00)
extern uint8_t vertex_count;

extern Vertex line_ends[2];

// `axes` is east, up and north as the camera sees them, each 16384 long.
void set_steps(const Vector axes[3]);

// Moves `origin` through the world, by less than 16384 feet each way.
void move_origin(const Vector *feet);

bool origin_near_view(uint16_t radius_units);

// Returns the shape's edges, for `draw_edges`.
const uint8_t *place_vertices(uint8_t doublings, const uint8_t *shape);
void draw_edges(const uint8_t *edges);

void project(Vertex *vertex);

// Draws what is in view of the line between `line_ends`, once both are projected.
void draw_line_ends(void);

#endif
