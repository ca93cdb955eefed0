// A game, from the runway to its end.
#ifndef SORTIE_H
#define SORTIE_H

void sortie_fly(void);

#endif
