#pragma bank 1
#include "shapes.h"

int in_bank_1(int number) __banked {
    volatile int result = number + 1;
    return result;
}
