#include "scenes.h"

typedef struct {
    const char *name;
    const char *description;
} Scene;

static const Scene scenes[SCENES] = {
    // The crust: what is left of the towns, lit through cracks.
    {"Grand Terminus", "Every railway on the planet ends in this hall, in one knot. The departure "
                       "board still clicks over now and then, to apologise."},
    {"Folded Street", "The houses on either side have bowed until their chimneys touch. Washing "
                      "hangs between them, on a line two inches long."},
    {"Pressed Library", "Nine million books have been squeezed into the walls of this cave. You "
                        "can make out the strata: law at the bottom, then a thin seam of poetry."},
    {"Bell Cavern", "A cathedral came through the roof spire first. Its bells lie about the floor "
                    "with their mouths open, humming whenever you breathe."},
    {"Last Field", "One square yard of barley stands in a beam of green daylight. It is guarded "
                   "by four hundred scarecrows, shoulder to shoulder."},
    {"Frontier", "Eleven countries meet in this tunnel, none wider than a doormat. You duck "
                 "under the striped poles with nothing to declare."},
    {"Royal Mint", "Coins have flowed down this passage and set, like lava. The same king looks "
                   "up from all of them, increasingly worried."},
    {"Upturned Ballroom", "The chandelier grows from the floor like a frozen fountain. Overhead, "
                          "scuffs on the parquet record the last waltz, and then a rush for the "
                          "cloakroom."},
    {"Observatory", "The great telescope has been bent into a hoop. You put your eye to it and "
                    "see a cadet, from behind, wasting time."},
    {"Clock Drift", "Clocks have collected in this hollow like leaves. They all stopped at ten "
                    "past four, except for one, somewhere underneath."},
    {"Parliament", "The two rows of benches have at last been brought together. A bill to forbid "
                   "the shrinking lies on the table, awaiting its third reading."},
    {"Lighthouse Shaft", "You are walking along the inside of a fallen lighthouse, stepping over "
                         "the stairs. At the far end the lens still turns, warning off the moths."},
    {"Map Room", "Globes stand in a row, each smaller than the last and more hastily painted. "
                 "The final one is marked ACTUAL SIZE, which was pessimistic."},
    {"Crushed Funfair", "Wooden horses burst from the cave wall at full gallop, teeth bared. The "
                        "big wheel would now fit a pram. There is a ghost of burnt sugar."},
    {"Shelter", "Bunks rise into the gloom, all neatly made. The tally scratched by the lowest "
                "begins in handwriting and ends in claw marks."},
    {"Glasshouse", "Iron ribs arch over a cavern of dead palms. The orchids have taken well to "
                   "the radiation, and turn to watch you pass."},
    {"Dead Letter Cave", "Envelopes lie knee deep, addressed to towns that are now a short step "
                         "apart. It has never been easier to deliver them."},
    {"Foundry", "A ladle as big as a chapel hangs tipped above you. The iron froze as it poured, "
                "and is now the only thing holding up the roof."},
    {"Opera Pit", "Six tiers of gilt boxes have closed up like a concertina. When the draught "
                  "blows through the flattened tubas, it is still in tune."},
    {"Schoolroom", "Small desks climb one wall of a tilted cave. On the blackboard is a long "
                   "subtraction, and under it, in chalk: NO HOMEWORK."},

    // The mantle: what is left of the landscape.
    {"Western Ocean", "It lies in the middle of the cavern, about the size of a hearthrug and "
                      "seven miles deep. The tide comes in and wets your boot."},
    {"Equator", "A ridge runs across the floor where the planet's waist was taken in. The air is "
                "tropical for one pace, and you feel you should mark the occasion."},
    {"Mountain Range", "The highest peaks in the world come up to your knee. Small clouds gather "
                       "round your shins, and you start an avalanche with your cuff."},
    {"Whale Gallery", "Ribs curve overhead for the whole length of this hall. Your light swings "
                      "their shadows in and out, so that it seems to breathe."},
    {"Coal Forest", "Black trunks stand as close as bristles, every fern and beetle perfect. The "
                    "birds went so suddenly that some are still between branches."},
    {"Hourglass Desert", "All the sand there ever was is running through a hole in the roof and "
                         "out through a hole in the floor. It is the same sand, going round."},
    {"Storm Cellar", "The planet's weather has been shut up in this cave for a century. It paces "
                     "about near the ceiling, muttering, and spits on you."},
    {"Polar Cave", "Two flags stand a yard apart in a patch of slush. Between them lies a sledge, "
                   "whose owner reached each of them by falling over."},
    {"Coiled River", "Three thousand miles of river are wound round this chamber like thread on a "
                     "reel. The source and the mouth are not on speaking terms."},
    {"Mushroom Nave", "Pale stalks go up like pillars to a vault of gills. Spores sift through "
                      "the lamplight, and your footprints sprout behind you."},
    {"Coral Stair", "A reef has been wrung into a spiral of pink steps that lead nowhere. Dry "
                    "little mouths open as you pass, hoping that you are the sea."},
    {"Amber Tunnel", "The walls are clear gold and full of summer: bees, thistledown, a kite. "
                     "Deep inside is a picnic, with the cork just leaving the bottle."},
    {"Pocket Volcano", "It stands in a corner, waist high, and erupts every few minutes with a "
                       "polite cough. Someone has left a kettle on it."},
    {"Echo Canyon", "The cliffs are now so close that the echo arrives first. \"Who's there?\" it "
                    "says, and you cannot stop yourself."},
    {"Wreck Heap", "When the seas drained, every sunken vessel slid down to this cavern. A "
                   "figurehead leans from the pile and stares at your dry clothes."},
    {"Peat Throat", "The passage is brown, wet and ribbed, and narrows in slow gulps. You tell "
                    "yourself firmly that it is only a bog."},
    {"Roost", "The ceiling is furred with sleepers, folded small and hung in rows. They were "
              "geese once. In autumn they all shuffle to the southern end."},
    {"Hanging Falls", "A waterfall pours from a ledge, misses the planet, and comes round again "
                      "from behind. You time your crossing carefully."},
    {"Fossil Parade", "A billion years are crowded into one wall, with everything treading on the "
                      "tail of what it came from. At the end is a gap of your height."},
    {"Aurora Grotto", "The northern lights sank here when the sky grew too small. They lie about "
                      "in violet folds, and crackle when you wade through them."},

    // The core: what did it.
    {"Engine Hall", "Pistons like towers lean in from every side. A brass notice says that this "
                    "machine will bring the nations closer together."},
    {"Control Room", "There is one lever, with SMALLER at one end of its slot and LARGER at the "
                     "other. It has come off in a skeleton's hand."},
    {"Diamond Squeeze", "You edge sideways through a flaw in a single gem. Ten thousand grubby "
                        "cadets edge along with you, and one of them is late."},
    {"Heavy Room", "Spare gravity has pooled here. Your cheeks sag, your light droops to the "
                   "floor in an arc, and a dropped hair rings like a nail."},
    {"Light Room", "Nothing here weighs anything. Pebbles hang in shoals, and you row yourself "
                   "along through beads of your own sweat."},
    {"Iron Shore", "A lake of molten metal has skinned over like cocoa. Slow red cracks open and "
                   "heal, and the soles of your boots begin to smell."},
    {"Lodestone Aisle", "Filings stand out from the walls like the fur of a frightened cat. Your "
                        "buttons all strain one way, and your fillings another."},
    {"Axle", "The shaft on which the planet turns goes through this cave, squeaking. An oil can "
             "has been left just out of anybody's reach."},
    {"Slow Gallery", "Time is thick down here. A drip has been falling since before you were "
                     "born, and a scream is expected shortly from the far end."},
    {"Short Corridor", "It looks a mile long and takes one step. Glancing back, you see your own "
                       "heel leaving."},
    {"Quicksilver Well", "A round mirror fills the floor, trembling. Your reflection has been "
                         "down here longer than you have, and has more eyes."},
    {"Basalt Organ", "Six-sided columns rise in ranks, and hot air moans through them. The note "
                     "is too low to hear, but your ribs know the words."},
    {"Nursery", "Leathery eggs are tucked into warm niches, each under a knitted blanket. Whoever "
                "did the knitting allowed for six arms."},
    {"Painted Cave", "Hands have been stencilled on the wall in ochre, year after year. Reading "
                     "from left to right, they gain fingers."},
    {"Shadow Store", "There was no room for all the shadows, so they were stacked in here. Yours "
                     "lingers among the steeples and has to be called twice."},
    {"Sulphur Garden", "Yellow blooms as brittle as biscuit crowd round hissing vents. Somebody "
                       "has raked the ash between them into careful waves."},
    {"Inventor's Study", "A desk, a cold pipe and a page of sums have survived in a bubble in the "
                         "iron. Near the top, a minus sign is ringed in red."},
    {"Knot", "The tunnel passes through itself three times without a junction. You come out of "
             "the middle with your bootlaces tied the other way."},
    {"Cooling Ribs", "Fins of black metal tick and ping in the heat. Between them, things like "
                     "wet gloves have hung themselves up to dry."},
    {"Dead Centre", "A speck hangs in a round chamber, too small to see and too heavy to look "
                    "away from. Dust spirals in. It is still hungry."},

    {"Pit", "You are at the bottom of the hole that your lifeboat made. Far overhead a scrap of "
            "green sky crackles with radiation. The sides are fused as smooth as a bottle."},
    {"Launch Cavern", "Gantries lean round a scorched floor. Above them a shaft runs straight up "
                      "through everything, and at the top of it is one clean star."},
};

const char *room_name(uint8_t room) {
    return scenes[rooms[room].scene].name;
}

const char *room_description(uint8_t room) {
    return scenes[rooms[room].scene].description;
}
