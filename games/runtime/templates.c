#include "templates.h"

#include <stddef.h>

uint8_t instance_count;
InstanceError instance_error;
Instance *shown_room;

void instances_clear(void) {
    instance_count = 0;
    instance_error = INSTANCE_OK;
    shown_room = NULL;
}

Instance *instance_create(uint8_t kind, uint16_t identity) {
    if (instance_find(identity)) {
        instance_error = INSTANCE_DUPLICATE;
        return NULL;
    }
    if (instance_count == instance_capacity) {
        instance_error = INSTANCE_NO_SPACE;
        return NULL;
    }
    Instance *room = &instances[instance_count++];
    room->identity = identity;
    room->kind = kind;
    room->state = instance_template(room)->initial_state;
    return room;
}

Instance *instance_find(uint16_t identity) {
    Instance *room = instances;
    for (uint8_t left = instance_count; left; left--, room++) {
        if (room->identity == identity) {
            return room;
        }
    }
    return NULL;
}

const Template *instance_template(const Instance *room) {
    return &templates[room->kind];
}

static void run(Hook hook, Instance *room) {
    if (hook) {
        hook(room);
    }
}

void instance_set_up(Instance *room) {
    run(instance_template(room)->set_up, room);
}

void instance_show(Instance *room) {
    if (room == shown_room) {
        return;
    }
    if (shown_room) {
        run(instance_template(shown_room)->leave, shown_room);
    }
    shown_room = room;
    if (room) {
        run(instance_template(room)->enter, room);
    }
}

bool instance_handle(Instance *room, uint8_t verb, uint8_t object) {
    const Template *shared = instance_template(room);
    return shared->handle && shared->handle(room, verb, object);
}

bool actor_is_visible(const Actor *actor) {
    return shown_room && actor->room == shown_room;
}
