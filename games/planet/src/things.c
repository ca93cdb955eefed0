#include "things.h"

#include "prose.h"

const Thing things[THINGS] = {
    {"slim dark rod", "DARK ROD",
     "It is so black that it looks like a crack in whatever is behind it. Tiny letters read: "
     "IGNITION. WAVE NEAR VESSEL."},
    {"red fuse gourd", "GOURD",
     "A fruit that scatters its seeds through solid rock. The stalk is a three-minute fuse, "
     "which a flame or a hard knock will start."},
    {"brass storm lamp", "LAMP",
     "It has a flint, a full tank and a naked flame that would fail any inspection."},
    {"heavy cutting laser", "LASER",
     "A shipbreaker's tool, for shooting holes in metal. The label forbids pointing it at "
     "animals, with a helpful diagram of how."},
    {"jade bat statue", "STATUE",
     "The wings are hinged. They would flap if you waved it, and it looks as if it wants you to."},
    {"thin singing bowl", "BOWL",
     "The rim is bright from rubbing. A picture inside shows a monk, a bowl, and a very angry "
     "glazier."},
    {"big iron key", "KEY", "Its tag says ALL GRILLES. PLEASE RETURN."},
    {"block of salt", "SALT",
     "Most of an ocean went into this. At home they throw it on the roads in winter."},
    {"sealed ration tin", "TIN",
     "MEAT, NAVAL, ONE. It opens with a tab. Nobody has ever finished one and stayed awake."},
    {"pale glass rod", "PALE ROD",
     "Rub the dust off, you think, and you could see right through it to somewhere else. It is "
     "not what anyone would call dark."},
    {"forked copper rod", "FORKED",
     "A dowser's rod. Wave it, and it leans towards what you most need."},
    {"lump of meat", "MEAT",
     "Pink, damp and heavy as sleep. You are not that hungry, but something here will be."},
    {"damp survival manual", "MANUAL", "You peel the pages apart and read:"},
    {"small scout ship", "SHIP",
     "Fuelled, sound and pointing at the sky. It has no keyhole and no starter, only a picture "
     "of a hand waving a dark rod."},
    {"dented tool locker", "LOCKER", "The door is bent, but it should open."},
    {"tottering cairn", "CAIRN",
     "Someone piled these stones up in a hurry. One good push would undo the work."},
    {"white strangler tree", "TREE",
     "It has no leaves, having found a quicker way to eat. Boots hang from it like fruit. It "
     "would put down anything for a proper meal."},
    {"blind cave hound", "HOUND",
     "All ears and teeth, with smooth skin where the eyes should be. It chases any clatter."},
    {"giant glass centipede", "CENTIPEDE",
     "Four yards long and clear as water. You can see what it had for lunch, and his wristwatch."},
    {"skinny little filcher", "FILCHER",
     "Mostly fingers. It is examining you too, pocket by pocket."},
    {"sad grey shambler", "SHAMBLER",
     "A stooped, soft, harmless thing. Round its neck is what remains of a College tie."},
};

const char *thing_name(uint8_t thing) {
    return things[thing].name;
}

void tell_about(const char *text, uint8_t thing) {
    tell_of(text, thing_name(thing));
}
