#include "editor.h"

#include "console.h"
#include "keys.h"
#include "sounds.h"

#include <stddef.h>

#define PROMPT "> "
#define PROMPT_LENGTH (sizeof PROMPT - 1)
#define LONGEST_LINE (COLUMNS - PROMPT_LENGTH - 1)

static char typed_line[LONGEST_LINE + 1];

static uint8_t length;
static Menu kind;
static bool entered;

static void echo(const char *cursor) {
    typed_line[length] = '\0';
    console_cut(PROMPT_LENGTH);
    console_write(typed_line);
    console_write(cursor);
}

static void erase(void) {
    if (using_stick && kind == MENU_COMMAND) {
        length = 0;
        menu_start(kind);
    } else if (length) {
        length--;
    }
}

static void edit(char typed) {
    if (typed == TYPED_ENTER) {
        entered = true;
    } else if (typed == TYPED_DELETE) {
        erase();
    } else if (length < LONGEST_LINE &&
               (typed > ' ' || (typed == ' ' && length && typed_line[length - 1] != ' '))) {
        typed_line[length++] = typed;
    }
}

// The first touch of the stick only brings up the menu, and not in the middle of a typed line.
static void steer(uint8_t pressed) {
    if (using_stick) {
        for (const char *typed = menu_steer(pressed); *typed; typed++) {
            edit(*typed);
        }
    } else if (!length) {
        using_stick = true;
        menu_start(kind);
    }
}

static void show(void) {
    const uint8_t height = using_stick ? CONSOLE_ROWS - MENU_ROWS : CONSOLE_ROWS;
    if (height != console_height) {
        console_resize(height);
    }
    echo("_");
    console_show();
    if (using_stick) {
        menu_draw();
    }
    play_pending();
}

char *read_line(Menu menu) {
    bool changed = true;
    kind = menu;
    length = 0;
    entered = false;
    menu_start(menu);
    console_write(PROMPT);
    while (!entered) {
        const char typed = keys_next();
        const uint8_t pressed = typed ? 0 : keys_stick();
        if (typed) {
            if (typed > ' ') {
                using_stick = false;
            }
            edit(typed);
            changed = true;
        } else if (pressed) {
            steer(pressed);
            changed = true;
        } else if (changed) {
            show();
            changed = false;
        } else {
            keys_idle();
        }
    }
    play(NULL);
    echo("");
    console_mark_read();
    console_new_line();
    return typed_line;
}
