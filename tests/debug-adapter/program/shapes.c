#include "shapes.h"

struct shape shapes[2];
static unsigned int count;

void make_shapes(void) {
    shapes[0].next = &shapes[1];
    shapes[1].corners[1].x = -300;
    shapes[1].colour = 5;
    shapes[1].is_bright = 1;
    shapes[1].name = "square";
    count = 2;
}

int factorial(int n) {
    volatile int kept = n;
    if (kept <= 1) {
        return 1;
    }
    return kept * factorial(n - 1);
}
