// Turns pointing and firing into commands.
#ifndef COMMAND_H
#define COMMAND_H

// Takes about a frame, unless there is a command to carry out.
void take_turn(void);

#endif
