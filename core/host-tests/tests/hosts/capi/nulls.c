// Makes the calls of checks.inc, each of which has one NULL too many.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zedex.h>

#define CHECK(call)                                                                                \
    zedex_clear_error();                                                                           \
    call;                                                                                          \
    if (!strstr(zedex_last_error(), " is NULL"))                                                   \
    failed = fprintf(stderr, "%s: \"%s\"\n", #call, zedex_last_error())

int main(void) {
    Zedex *zedex = zedex_open_path("builtin:demo", NULL);
    zedex_skip_to_play(zedex);
    ZedexSetup *setup = zedex_setup_new();
    void *room = calloc(ZEDEX_BANK_SIZE, 1);
    bool failed = false;
#include "checks.inc"
    return failed;
}
