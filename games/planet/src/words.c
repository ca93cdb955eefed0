#include "words.h"

#define CAPITAL(letter) ((char)((letter) & ~0x20))
#define ENDS_WORD(character) ((character) <= ' ')

const char *skip_spaces(const char *typed) {
    while (*typed == ' ') {
        typed++;
    }
    return typed;
}

const char *next_word(const char *typed) {
    while (!ENDS_WORD(*typed)) {
        typed++;
    }
    return skip_spaces(typed);
}

bool words_are_in(const char *typed, const char *name) {
    for (; *typed; typed = next_word(typed)) {
        if (!word_is_in(typed, name)) {
            return false;
        }
    }
    return true;
}

bool is_initial(const char *typed, const char *name) {
    return *typed == CAPITAL(*name) && ENDS_WORD(typed[1]);
}
