// What stands still: the hills, the ground, and the places on the map.
#ifndef SCENERY_H
#define SCENERY_H

void scenery_draw(void);

#endif
