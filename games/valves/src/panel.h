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

// Each has up to 21 letters. With no `top`, that line says where the robot is.
typedef struct {
    const char *top, *bottom;
} PanelWords;

// Draws the lines that differ from those shown. That the game cannot be won displaces the top one.
void panel_say(const PanelWords *words);

// Takes the room's colour, and has the next `panel_say` describe the room afresh.
void panel_follow_room(void);

#endif
