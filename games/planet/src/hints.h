#ifndef HINTS_H
#define HINTS_H

// Each is about what most needs doing now. Only the second says how.
void give_nudge(void);
void give_answer(void);

// Reads the next page.
void read_manual(void);

#endif
