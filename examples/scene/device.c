#include "device.h"
#include "picture.h"

#include <epoxy/gl.h>

#include <SDL.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH = 960, HEIGHT = 600 };
static const double DEGREES_PER_PIXEL = 0.3, DEGREES_PER_SECOND = 90;

static double now(void)
{
    return (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency();
}

static bool create_window(Device *d, int samples)
{
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
    SDL_GL_SetAttribute(SDL_GL_MULTISAMPLEBUFFERS, samples > 0);
    SDL_GL_SetAttribute(SDL_GL_MULTISAMPLESAMPLES, samples);
    d->window = SDL_CreateWindow("Mortise: drag or arrows to orbit, O for projection, S to save",
                                 SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, WIDTH, HEIGHT,
                                 SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    return d->window != NULL;
}

static bool start(Device *d, bool watched)
{
    if (SDL_Init(SDL_INIT_VIDEO) != 0)
        return false;
    // With no display, SDL falls back on a window that nobody could see or close.
    const char *driver = SDL_GetCurrentVideoDriver();
    bool no_display = strcmp(driver, "offscreen") == 0 || strcmp(driver, "dummy") == 0;
    if (!(no_display && watched) && (create_window(d, 4) || create_window(d, 0)))
        d->context = SDL_GL_CreateContext(d->window);
    if (!d->context && no_display)
        SDL_SetError("there is no display");
    return d->context != NULL;
}

bool device_open(Device *d, bool watched)
{
    *d = (Device){0};
    if (!start(d, watched)) {
        fprintf(stderr, "scene: cannot open an OpenGL 3.3 window: %s\n", SDL_GetError());
        device_close(d);
        return false;
    }
    SDL_GL_SetSwapInterval(1);
    d->polled = now();
    return true;
}

void device_close(Device *d)
{
    if (d->context)
        SDL_GL_DeleteContext(d->context);
    if (d->window)
        SDL_DestroyWindow(d->window);
    SDL_Quit();
}

static void read_event(Input *input, const SDL_Event *event)
{
    if (event->type == SDL_QUIT) {
        input->quit = true;
    } else if (event->type == SDL_KEYDOWN && !event->key.repeat) {
        input->quit |= event->key.keysym.sym == SDLK_ESCAPE;
        input->switch_projection |= event->key.keysym.sym == SDLK_o;
        input->save |= event->key.keysym.sym == SDLK_s;
    } else if (event->type == SDL_MOUSEMOTION && event->motion.state) {
        input->yaw -= event->motion.xrel * DEGREES_PER_PIXEL;
        input->pitch -= event->motion.yrel * DEGREES_PER_PIXEL;
    } else if (event->type == SDL_MOUSEWHEEL) {
        input->zoom += event->wheel.y;
    }
}

Input device_poll(Device *d)
{
    Input input = {.seconds = now() - d->polled};
    d->polled += input.seconds;
    for (SDL_Event event; SDL_PollEvent(&event);)
        read_event(&input, &event);

    const Uint8 *held = SDL_GetKeyboardState(NULL);
    double degrees = SDL_GetKeyboardFocus() == d->window ? DEGREES_PER_SECOND * input.seconds : 0;
    input.yaw += (held[SDL_SCANCODE_RIGHT] - held[SDL_SCANCODE_LEFT]) * degrees;
    input.pitch += (held[SDL_SCANCODE_DOWN] - held[SDL_SCANCODE_UP]) * degrees;
    SDL_GL_GetDrawableSize(d->window, &d->width, &d->height);
    return input;
}

void device_present(Device *d)
{
    SDL_GL_SwapWindow(d->window);
}

bool device_screenshot(const Device *d, const char *path)
{
    unsigned char *pixels = malloc((size_t)d->width * (size_t)d->height * 3);
    if (!pixels) {
        fprintf(stderr, "scene: no memory for the screenshot\n");
        return false;
    }
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, d->width, d->height, GL_RGB, GL_UNSIGNED_BYTE, pixels);
    bool written =
        picture_write_png((Picture){pixels, d->width, d->height, .bottom_up = true}, path, "scene");
    free(pixels);
    return written;
}
