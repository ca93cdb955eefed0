// Pictures that go straight to the screen, for the panel and the pages.
#ifndef PICTURES_H
#define PICTURES_H

#include "art.h"

// Adds a sprite's ink to the screen, from a byte down and to the right.
void picture_sprite(const Sprite *sprite, uint8_t *corner);

// Centred capitals of twice the size, on this row and the next.
void picture_heading(uint8_t row, const char *words);

#endif
