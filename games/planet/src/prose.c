#include "prose.h"

#include "console.h"

const char *decimal(uint16_t number) {
    static char digits[sizeof "65535"];
    char *first = digits + sizeof digits - 1;
    do {
        *--first = '0' + number % 10;
        number /= 10;
    } while (number);
    return first;
}

void say(const char *text) {
    console_write(text);
}

void say_of(const char *text, const char *name) {
    text = console_write_until(text, '%');
    if (*text) {
        console_write(name);
        console_write(text + 1);
    }
}

void tell(const char *text) {
    say(text);
    console_new_line();
}

void tell_of(const char *text, const char *name) {
    say_of(text, name);
    console_new_line();
}

void tell_heading(const char *name) {
    say(name);
    for (char *letter = console_line; *letter; letter++) {
        if (*letter >= 'a') {
            *letter -= 'a' - 'A';
        }
    }
    console_new_line();
}

void say_separator(uint8_t index, uint8_t count, const char *conjunction) {
    if (index) {
        say(index + 1 == count ? conjunction : ", ");
    }
}
