#ifndef DESCRIBE_H
#define DESCRIBE_H

// Every turn names the room, its exits and what is in it. Arriving or looking adds the rest.
void describe_room(void);
void describe_fully_next(void);

void describe_load(void);

#endif
