#include "exam.h"

#include "console.h"
#include "editor.h"
#include "generate.h"
#include "launch.h"
#include "prose.h"
#include "random.h"
#include "sounds.h"
#include "world.h"

uint8_t attempt;

static const char *const remarks[ATTEMPTS - 1] = {
    "\"Nobody passes first time,\" says the Examiner, unplugging you.",
    "\"An original approach,\" says the Examiner, and writes down one short word.",
    "\"Did you examine the manual?\" asks the Examiner. \"Or ask for HELP?\"",
    "The Examiner says nothing, but leaves a leaflet about cargo on your knee.",
};

void exam_welcome(void) {
    attempt = 1;
    console_clear();
    tell(
        "\nFINAL YEAR: SURVIVAL, LEVEL TWO\n\n"
        "Lie back in the simulator, cadet. Give it orders such as GET LAMP, EXAMINE MANUAL or just "
        "N for north. HELP lists the verbs and gives a hint, and HELP again the answer. If you "
        "have a stick, move it to "
        "choose your words.\n");
}

// Leaves `world_number` alone unless the text is a number that fits it.
static bool read_number(const char *digits) {
    uint16_t number = 0;
    for (; *digits > ' '; digits++) {
        const uint8_t digit = *digits - '0';
        if (digit > 9 || number > UINT16_MAX / 10 || number * 10 > UINT16_MAX - digit) {
            return false;
        }
        number = number * 10 + digit;
    }
    if (*digits && digits[1]) {
        return false;
    }
    world_number = number;
    return true;
}

void exam_choose_world(void) {
    fate = WAITING;
    random_start(random_seed + frames);
    world_number = random_word();
    say_of("Attempt % of 5. ", decimal(attempt));
    tell_of("Press ENTER for world %, or type the number of another.", decimal(world_number));
    for (;;) {
        const char *line = read_line(MENU_NUMBER);
        if (!*line || read_number(line)) {
            return;
        }
        tell("Worlds are numbered from 0 to 65535. To begin, just press ENTER.");
    }
}

void exam_brief(void) {
    console_clear();
    tell_of("\nBRIEFING FOR WORLD %\n", decimal(world_number));
    tell("Dwindle was once the size of the Earth. It is now the size of an asteroid, and all that "
         "was on it has been folded inside. You have been wrecked there, and have fallen down a "
         "pit.\n");
    tell("In four hours the radiation will make you one of the things that live in the caves. "
         "Find a ship and leave before then.\n\n"
         "One thing more: you will need the dark rod.");
    console_show();
    generate_world();
    console_pause("ENTER or fire to begin");
    console_clear();
    console_new_line();
}

static void tell_escape(void) {
    launch_show();
    console_clear();
    tell("\nThe ship sees the rod and wakes like a dog that has heard its lead. You are hardly in "
         "the seat before the shaft is streaming past. Behind you Dwindle shrinks to a pebble, a "
         "seed, a speck: for once, only because you are leaving.\n");
    say_of("The lid of the simulator lifts. \"% minutes,\" says the Examiner. ", decimal(minute));
    tell(minute < 90    ? "\"I shall have to find out how we print a Distinction.\""
         : minute < 180 ? "\"A Merit. I did not even finish my sandwich.\""
                        : "\"A Pass. The extra finger should drop off by Tuesday.\"");
    tell("\nYOU HAVE ESCAPED. Welcome to the Star Navy, Lieutenant.");
}

static void tell_relegation(void) {
    console_clear();
    tell("\n\"Five,\" says the Examiner, and closes your file quite gently.\n\n"
         "YOU ARE RELEGATED to merchant shipping. On Monday you join the bulk carrier Patience, "
         "as third mate, taking gravel to a planet that has a slightly different kind of "
         "gravel.\n");
    tell("It is a forty-year round trip. Some nights you dream of a dark rod, and wake up waving.");
}

static void sound_off(const Tune *tune) {
    console_show();
    play_pending();
    play_tune(tune);
}

void exam_verdict(void) {
    if (fate == ESCAPED) {
        tell_escape();
        sound_off(&tune_escape);
    } else {
        tell_of("\nYOU HAVE FAILED, in minute %.", decimal(minute));
        sound_off(&tune_failure);
        if (attempt < ATTEMPTS) {
            tell(remarks[attempt++ - 1]);
            console_new_line();
            return;
        }
        console_pause("ENTER or fire for your result");
        tell_relegation();
    }
    tell("\n\"Next cadet, please.\"\n");
    attempt = 1;
}
