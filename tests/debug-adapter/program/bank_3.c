#pragma bank 3
#include "shapes.h"

int in_bank_3(int number) __banked {
    volatile int result = number + 3;
    return result;
}
