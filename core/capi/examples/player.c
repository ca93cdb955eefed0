// Plays a tape, or any other file, in an SDL window.
//
//     cc player.c -o player $(pkg-config --cflags --libs zedex sdl2) && ./player game.tzx

#include <SDL.h>
#include <stdio.h>
#include <zedex.h>

enum { PAIR_SIZE = 2 * sizeof(int16_t), QUEUED_PAIRS = 2400 };

// Passes on the keys. Returns false once the window has been closed.
static bool take_events(Zedex *zedex) {
    SDL_Event event, next;
    while (SDL_PollEvent(&event)) {
        if (event.type == SDL_KEYDOWN) {
            // What a key types comes in the event after it.
            bool types = SDL_PeepEvents(&next, 1, SDL_PEEKEVENT, SDL_KEYDOWN, SDL_TEXTINPUT) == 1 &&
                         next.type == SDL_TEXTINPUT;
            zedex_press(zedex, (uint32_t)event.key.keysym.sym, types ? next.text.text : NULL);
        } else if (event.type == SDL_KEYUP) {
            zedex_release(zedex, (uint32_t)event.key.keysym.sym);
        } else if (event.type == SDL_QUIT) {
            return false;
        }
    }
    return true;
}

int main(int argc, char **argv) {
    Zedex *zedex = zedex_open_path(argc > 1 ? argv[1] : "builtin:demo", NULL);
    SDL_Window *window;
    SDL_Renderer *renderer;
    if (!zedex || SDL_CreateWindowAndRenderer(640, 480, SDL_WINDOW_RESIZABLE, &window, &renderer)) {
        fprintf(stderr, "error: %s\n", zedex ? SDL_GetError() : zedex_last_error());
        zedex_free(zedex);
        return 1;
    }
    SDL_RenderSetLogicalSize(renderer, ZEDEX_WIDTH, ZEDEX_HEIGHT);
    SDL_Texture *texture = SDL_CreateTexture(
        renderer, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_STREAMING, ZEDEX_WIDTH, ZEDEX_HEIGHT);
    SDL_AudioSpec format = {48000, AUDIO_S16SYS, 2, 0, 512, 0, 0, NULL, NULL};
    SDL_InitSubSystem(SDL_INIT_AUDIO);
    SDL_AudioDeviceID speaker = SDL_OpenAudioDevice(NULL, 0, &format, NULL, 0);
    SDL_PauseAudioDevice(speaker, 0);

    while (take_events(zedex)) {
        static uint32_t pixels[ZEDEX_HEIGHT][ZEDEX_WIDTH];
        zedex_run_frame(zedex);
        for (const char *notice; (notice = zedex_next_notice(zedex, NULL));)
            fprintf(stderr, "%s\n", notice);

        zedex_draw(zedex, ZEDEX_BORDER_NORMAL, ZEDEX_PIXELS_ARGB8888, pixels, sizeof pixels);
        SDL_UpdateTexture(texture, NULL, pixels, sizeof pixels[0]);
        SDL_RenderClear(renderer);
        SDL_RenderCopy(renderer, texture, NULL, NULL);
        SDL_RenderPresent(renderer);

        // The sound card sets the pace, if there is one.
        size_t count;
        const int16_t *samples = zedex_samples(zedex, &count);
        if (SDL_QueueAudio(speaker, samples, (uint32_t)count * PAIR_SIZE))
            SDL_Delay(20);
        while (SDL_GetQueuedAudioSize(speaker) > QUEUED_PAIRS * PAIR_SIZE)
            SDL_Delay(1);
    }
    SDL_DestroyRenderer(renderer);
    SDL_Quit();
    zedex_free(zedex);
    return 0;
}
