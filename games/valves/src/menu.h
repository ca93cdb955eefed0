// The title page and the instructions.
#ifndef MENU_H
#define MENU_H

// Returns when the player starts a game.
void menu(void);

#endif
