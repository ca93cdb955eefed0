// What a winner sees, before and after the summary.
#ifndef ENDING_H
#define ENDING_H

void ending_tell(void);

// The crew come down into the first room, and dance round the robot.
void ending_dance(void);

#endif
