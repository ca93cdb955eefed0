// The three rows under the room.
#ifndef PANEL_H
#define PANEL_H

void panel_draw(void);

// Redraws one box that has changed. All three would make the turn late.
void panel_follow_boxes(void);

// The lives and the chambers.
void panel_counts(void);

// Follows the clock down by one.
void panel_tick(void);

// NULL says where the robot is, or that the game cannot be won.
void panel_say(const char *news);

#endif
