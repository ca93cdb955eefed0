#include "console.h"

#include "bars.h"
#include "keys.h"

#include <string.h>

typedef char Line[COLUMNS + 1];

uint8_t console_height;
char *console_line;

// A ring, of which `used` lines are filled and the last `unread` are new.
static Line lines[CONSOLE_ROWS];
static uint8_t used, unread;
static uint8_t column;
static char stop;
static bool line_changed, all_changed;

static char *line_after(char *line) {
    return line == lines[CONSOLE_ROWS - 1] ? lines[0] : line + sizeof(Line);
}

void console_clear(void) {
    console_line = lines[0];
    console_cut(0);
    used = unread = 1;
    all_changed = true;
}

void console_resize(uint8_t height) {
    console_height = height;
    all_changed = true;
}

void console_cut(uint8_t length) {
    column = length;
    console_line[length] = '\0';
    line_changed = true;
}

void console_mark_read(void) {
    unread = 1;
}

bool console_has_replied(void) {
    return unread > 2;
}

void console_new_line(void) {
    if (unread >= console_height) {
        console_pause("More: ENTER or fire");
        unread = 0;
    }
    console_line = line_after(console_line);
    console_cut(0);
    unread++;
    if (used < CONSOLE_ROWS) {
        used++;
    }
    all_changed = true;
}

// Ends a full line, and takes its last word to the next if that word is unfinished.
static void wrap(bool in_word) {
    const char *word = "";
    char *space = strrchr(console_line, ' ');
    if (in_word && space) {
        *space = '\0';
        word = space + 1;
    }
    console_new_line();
    strcpy(console_line, word);
    column = strlen(word);
}

// Copies what fits on the line, stopping early at `stop` or a control code. Returns the rest.
static const char *fill_line(const char *text) {
    char *to = console_line + column;
    for (uint8_t space = COLUMNS - column; space; space--) {
        const char next = *text;
        if (next < ' ' || next == stop) {
            break;
        }
        *to++ = next;
        text++;
    }
    console_cut(to - console_line);
    return text;
}

const char *console_write_until(const char *text, char end) {
    stop = end;
    for (;;) {
        text = fill_line(text);
        if (!*text || *text == stop) {
            return text;
        }
        const bool in_word = *text > ' ';
        wrap(in_word);
        text += !in_word;
    }
}

void console_write(const char *text) {
    console_write_until(text, '\0');
}

static void draw_all(uint8_t shown) {
    const uint8_t ink = bars_ink();
    char *line = console_line;
    for (uint8_t skipped = shown; skipped < CONSOLE_ROWS; skipped++) {
        line = line_after(line);
    }
    for (uint8_t row = 1; row <= console_height; row++) {
        line = line_after(line);
        bars_colour_row(row, (uint8_t)(row + unread) > shown ? ink | BRIGHT : ink);
        row_draw(row, row <= shown ? (const char *)line : "");
    }
    bars_draw(console_height + 1);
    for (uint8_t row = console_height + 2; row < SCREEN_ROWS; row++) {
        bars_colour_row(row, ink);
        row_draw(row, "");
    }
}

void console_show(void) {
    const uint8_t shown = used < console_height ? used : console_height;
    if (all_changed) {
        draw_all(shown);
    } else if (line_changed) {
        row_draw(shown, console_line);
    }
    all_changed = line_changed = false;
}

void console_pause(const char *prompt) {
    all_changed = true;
    console_show();
    bars_prompt(console_height + 1, prompt);
    keys_wait();
    all_changed = true;
}
