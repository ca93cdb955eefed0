// through-c FILE FRAMES OUTPUT
//
// Does through libzedex_c what `zedex-headless bench` does. OUTPUT names "picture", "sound" or
// both.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <zedex.h>

int main(int argc, char **argv) {
    Zedex *zedex = argc == 4 ? zedex_open_path(argv[1], NULL) : NULL;
    if (!zedex) {
        fprintf(stderr, "through-c FILE FRAMES OUTPUT\n%s\n", zedex_last_error());
        return 1;
    }
    zedex_set_sample_rate(zedex, 44100);
    zedex_set_output(zedex, strstr(argv[3], "picture"), strstr(argv[3], "sound"));
    int frames = atoi(argv[2]);
    size_t count;

    clock_t start = clock();
    for (int frame = 0; frame < frames; frame++) {
        zedex_run_frame(zedex);
        zedex_samples(zedex, &count);
    }
    printf("%.0f frames/s\n", (double)frames * CLOCKS_PER_SEC / (double)(clock() - start));
    zedex_free(zedex);
    return 0;
}
