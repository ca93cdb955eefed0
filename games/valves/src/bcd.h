// Numbers of four decimal digits, one in each half of a byte.
#ifndef BCD_H
#define BCD_H

#include <stdint.h>

#define BCD_MINUS_ONE 0x9999

uint16_t bcd_add(uint16_t first, uint16_t second);

#endif
