// Hashes what a program shows and plays, as demo.rs does, and closes its window after FRAMES
// frames. Nothing is queued or scaled, so it runs at full speed. With TYPES, it gets the keys for
// "a+" and Enter.

#include <SDL.h>
#include <stdio.h>
#include <stdlib.h>

static uint32_t hash, border;
static int frames;

static void add(uint32_t word) {
    hash = ((hash << 5 | hash >> 27) ^ word) * 0x9E3779B1;
}

static void push_key(uint32_t type, SDL_Keycode key) {
    SDL_Event event = {.key = {.type = type, .keysym.sym = key}};
    SDL_PushEvent(&event);
}

static void tap(SDL_Keycode key, char typed) {
    SDL_Event text = {.text = {.type = SDL_TEXTINPUT, .text = {typed}}};
    push_key(SDL_KEYDOWN, key);
    if (typed)
        SDL_PushEvent(&text);
    push_key(SDL_KEYUP, key);
}

int __wrap_SDL_UpdateTexture(SDL_Texture *texture, const SDL_Rect *part, const void *pixels,
                             int pitch) {
    int width, height;
    SDL_QueryTexture(texture, NULL, NULL, &width, &height);
    if (part || pitch != 4 * width)
        abort();
    const uint32_t *argb = pixels;
    for (int at = 0; at < width * height; at++)
        add(argb[at] ^ 0xFF000000);
    border = argb[0] & 0xFFFFFF;
    return 0;
}

int __wrap_SDL_RenderCopy(void) {
    return 0;
}

int __wrap_SDL_QueueAudio(SDL_AudioDeviceID device, const void *samples, uint32_t size) {
    if (SDL_GetAudioDeviceStatus(device) != SDL_AUDIO_PLAYING)
        abort();
    for (uint32_t at = 0; at < size / 2; at++)
        add((uint32_t)((const int16_t *)samples)[at]);
    if (++frames == 30 && getenv("TYPES")) {
        tap('a', 'a');
        push_key(SDL_KEYDOWN, SDLK_LSHIFT);
        tap('=', '+');
        push_key(SDL_KEYUP, SDLK_LSHIFT);
        tap(SDLK_RETURN, 0);
    }
    if (frames == atoi(getenv("FRAMES"))) {
        printf("hash %08x, border %06x\n", hash, border);
        SDL_PushEvent(&(SDL_Event){.type = SDL_QUIT});
    }
    return 0;
}
