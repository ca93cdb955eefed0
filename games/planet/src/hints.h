#ifndef HINTS_H
#define HINTS_H

// Says what most needs doing now.
void give_hint(void);

// Reads the next page.
void read_manual(void);

#endif
