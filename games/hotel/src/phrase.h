// Unpacks and prints the texts of words.txt.
#ifndef PHRASE_H
#define PHRASE_H

#include "templates.h"
#include "text.h"
#include "words.h"

enum { TEXT_WIDTH = 6, TEXT_COLUMNS = 42 };

// What stands for %, $ and @ in a text.
extern uint16_t blank_number;
extern uint8_t blank_thing;
extern const Instance *blank_place;

// The text that has been put together so far.
extern char phrase[];

void phrase_clear(void);
void phrase_add_char(char character);

// Adds a text, or one page of it, and returns where that ends: at 0, or the next speaker.
const char *phrase_add(const char *text);

const char *name_of(uint8_t thing);

// The text that follows in words.txt: a thing's description, or a hint's answer.
const char *text_after(const char *text);

// Replaces a row of the screen with the phrase, centred, and clears the phrase.
void phrase_show(uint8_t row, uint8_t attribute);

#endif
