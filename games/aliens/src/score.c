#include "score.h"

uint16_t score_tens, best_tens;
uint8_t last_award_tens;

void score_add(uint8_t tens) {
    last_award_tens = tens;
    score_tens += tens;
    if (score_tens < tens) {
        score_tens = UINT16_MAX;
    }
    if (score_tens > best_tens) {
        best_tens = score_tens;
    }
}
