// Room templates: a room is described once, and any number of four-byte instances share that
// description while each keeps its own state. room-templates.md has a worked example.
#ifndef TEMPLATES_H
#define TEMPLATES_H

#include <stdbool.h>
#include <stdint.h>

// One room. A one-off room is the only instance of its template.
typedef struct {
    uint16_t identity;
    uint8_t kind;  // Its template, as an index into `templates`.
    uint8_t state; // The states of its objects. The game gives the bits their meaning.
} Instance;

typedef void (*Hook)(Instance *room);

// What the instances of one kind share. Any hook, and the handler, may be null.
typedef struct {
    const void *scenery; // Background and objects, in whatever form the game draws.
    uint8_t initial_state;
    Hook set_up;
    Hook enter;
    Hook leave;
    // Returns false for a verb that it leaves to the game's stock reply.
    bool (*handle)(Instance *room, uint8_t verb, uint8_t object);
} Template;

// Anyone or anything that is in one room at a time. Null is nowhere.
typedef struct {
    Instance *room;
    uint8_t x, y;
} Actor;

typedef enum { INSTANCE_OK, INSTANCE_DUPLICATE, INSTANCE_NO_SPACE } InstanceError;

// The game defines `templates`, and the other two by writing INSTANCE_STORAGE(n) in one file.
extern const Template templates[];
extern Instance instances[];
extern const uint8_t instance_capacity;
#define INSTANCE_STORAGE(capacity)                                                                 \
    Instance instances[capacity];                                                                  \
    const uint8_t instance_capacity = (capacity)

// `instances` holds this many, in the order of their creation.
extern uint8_t instance_count;
// Why `instance_create` last failed. It stays set until `instances_clear`.
extern InstanceError instance_error;
// The room that the camera shows, or null.
extern Instance *shown_room;

// Forgets every instance, for a new game. Runs no hook.
void instances_clear(void);

// Makes a room in its template's initial state, and runs no hook. Returns null and sets
// `instance_error` if the identity is taken or the storage is full.
Instance *instance_create(uint8_t kind, uint16_t identity);

// Returns null if there is no such room.
Instance *instance_find(uint16_t identity);

// Runs the set-up hook. Call it once, after linking the room's doors.
void instance_set_up(Instance *room);

// Moves the camera: runs the exit hook of the room that it leaves, then the entry hook of `room`.
// Null shows no room. Showing the room that is already shown does nothing.
void instance_show(Instance *room);

// Offers a verb to the handler of the room that owns the object. Returns whether it was taken.
bool instance_handle(Instance *room, uint8_t verb, uint8_t object);

const Template *instance_template(const Instance *room);

bool actor_is_visible(const Actor *actor);

#endif
