#include "canvas.h"

#include "picture.h"

#include <SDL.h>
#include <math.h>
#include <stb_easy_font.h>
#include <stdarg.h>
#include <stdio.h>

/* Shapes are drawn this many times too large and then shrunk, which smooths their edges. */
enum { OVERSAMPLING = 2, CIRCLE_CORNERS = 32 };

struct Canvas {
    Options options;
    int width, height;
    SDL_Window *window;
    SDL_Renderer *renderer;
    SDL_Texture *sheet; /* What the shapes are drawn on. */
    int64_t frames_begun;
    double due; /* When the next frame should begin, in milliseconds. */
    bool pressed[SDL_NUM_SCANCODES];
    bool clicked;
    SDL_FPoint click;
    int wheel;
    char typed[128]; /* Since the last frame, with \b for Backspace. */
    bool editing;    /* Whether the last frame called canvas_edit_text. */
};

static bool report_sdl_error(const Options *options, const char *task)
{
    fprintf(stderr, "%s: cannot %s: %s\n", options->program, task, SDL_GetError());
    return false;
}

static bool open_window(Canvas *canvas, const char *title)
{
    if (SDL_Init(SDL_INIT_VIDEO) != 0)
        return false;
    /* With no display, SDL falls back on a window that nobody could see or close. */
    const char *driver = SDL_GetCurrentVideoDriver();
    if (!canvas->options.frames && (!strcmp(driver, "offscreen") || !strcmp(driver, "dummy"))) {
        SDL_SetError("there is no display (--screenshot FILE.png needs none)");
        return false;
    }

    SDL_SetHint(SDL_HINT_RENDER_SCALE_QUALITY, "linear");
    canvas->window = SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, canvas->width,
                                      canvas->height, 0);
    if (canvas->window)
        canvas->renderer = SDL_CreateRenderer(canvas->window, -1, SDL_RENDERER_TARGETTEXTURE);
    if (canvas->renderer)
        canvas->sheet =
            SDL_CreateTexture(canvas->renderer, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_TARGET,
                              canvas->width * OVERSAMPLING, canvas->height * OVERSAMPLING);
    return canvas->sheet && SDL_SetRenderDrawBlendMode(canvas->renderer, SDL_BLENDMODE_BLEND) == 0;
}

static void destroy(Canvas *canvas)
{
    if (canvas->renderer)
        SDL_DestroyRenderer(canvas->renderer);
    if (canvas->window)
        SDL_DestroyWindow(canvas->window);
    SDL_QuitSubSystem(SDL_INIT_VIDEO); /* The inspector's window may outlive this one. */
    free(canvas);
}

Canvas *canvas_open(const Options *options, const char *title, int width, int height)
{
    Canvas *canvas = malloc(sizeof *canvas);
    if (!canvas) {
        fprintf(stderr, "%s: out of memory\n", options->program);
        return NULL;
    }
    *canvas = (Canvas){.options = *options, .width = width, .height = height};
    if (open_window(canvas, title))
        return canvas;
    report_sdl_error(options, "open a window");
    destroy(canvas);
    return NULL;
}

static void copy_sheet_to_window(Canvas *canvas)
{
    SDL_SetRenderTarget(canvas->renderer, NULL);
    SDL_RenderCopy(canvas->renderer, canvas->sheet, NULL, NULL);
}

static void wait_until_due(Canvas *canvas)
{
    double now = (double)SDL_GetTicks64();
    if (canvas->due > now)
        SDL_Delay((Uint32)(canvas->due - now));
    /* After a stall, carry on from now rather than race to catch up. */
    canvas->due = fmax(canvas->due + 1000.0 / CANVAS_FRAME_RATE, now);
}

static void record_input(Canvas *canvas, const SDL_Event *event)
{
    if (event->type == SDL_KEYDOWN && !event->key.repeat)
        canvas->pressed[event->key.keysym.scancode] = true;
    if (event->type == SDL_KEYDOWN && event->key.keysym.sym == SDLK_BACKSPACE)
        SDL_strlcat(canvas->typed, "\b", sizeof canvas->typed);
    if (event->type == SDL_TEXTINPUT &&
        strlen(canvas->typed) + strlen(event->text.text) < sizeof canvas->typed)
        SDL_strlcat(canvas->typed, event->text.text, sizeof canvas->typed);
    if (event->type == SDL_MOUSEWHEEL)
        canvas->wheel += event->wheel.y;
    if (event->type == SDL_MOUSEBUTTONDOWN && event->button.button == SDL_BUTTON_LEFT) {
        canvas->clicked = true;
        canvas->click = (SDL_FPoint){(float)event->button.x, (float)event->button.y};
    }
}

/* Returns false if the user asks to leave. */
static bool read_events(Canvas *canvas)
{
    memset(canvas->pressed, 0, sizeof canvas->pressed);
    bool was_editing = canvas->editing;
    canvas->clicked = canvas->editing = false;
    canvas->wheel = 0;
    canvas->typed[0] = '\0';
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type == SDL_QUIT)
            return false;
        if (!canvas->options.screenshot)
            record_input(canvas, &event);
    }
    return was_editing || !canvas->pressed[SDL_SCANCODE_ESCAPE];
}

bool canvas_next_frame(Canvas *canvas)
{
    if (canvas->options.frames && canvas->frames_begun == canvas->options.frames)
        return false;
    if (canvas->frames_begun++ && !canvas->options.screenshot) {
        copy_sheet_to_window(canvas);
        SDL_RenderPresent(canvas->renderer);
        wait_until_due(canvas);
    }
    SDL_SetRenderTarget(canvas->renderer, canvas->sheet);
    return read_events(canvas);
}

static bool write_screenshot(Canvas *canvas)
{
    const Options *options = &canvas->options;
    unsigned char *pixels = malloc((size_t)canvas->width * canvas->height * 3);
    if (!pixels)
        SDL_OutOfMemory();
    copy_sheet_to_window(canvas);

    SDL_Rect all = {0, 0, canvas->width, canvas->height};
    Picture picture = {.pixels = pixels, .width = all.w, .height = all.h};
    bool written =
        pixels && !SDL_RenderReadPixels(canvas->renderer, &all, SDL_PIXELFORMAT_RGB24, pixels, all.w * 3)
            ? picture_write_png(picture, options->screenshot, options->program)
            : report_sdl_error(options, "read the window");
    free(pixels);
    return written;
}

bool canvas_close(Canvas *canvas)
{
    bool succeeded = !canvas->options.screenshot || write_screenshot(canvas);
    destroy(canvas);
    return succeeded;
}

bool canvas_key_held(const Canvas *canvas, SDL_Scancode key)
{
    bool listens = !canvas->options.screenshot && SDL_GetKeyboardFocus() == canvas->window;
    return canvas->pressed[key] || (listens && SDL_GetKeyboardState(NULL)[key]);
}

bool canvas_key_pressed(const Canvas *canvas, SDL_Scancode key)
{
    return canvas->pressed[key];
}

bool canvas_clicked(const Canvas *canvas, float *x, float *y)
{
    *x = canvas->click.x;
    *y = canvas->click.y;
    return canvas->clicked;
}

int canvas_wheel(const Canvas *canvas)
{
    return canvas->wheel;
}

static bool continues_character(char byte)
{
    return (byte & 0xC0) == 0x80;
}

void canvas_edit_text(Canvas *canvas, char *text, size_t size)
{
    canvas->editing = true;
    size_t length = strlen(text), bytes;
    for (const char *typed = canvas->typed; *typed; typed += bytes) {
        for (bytes = 1; continues_character(typed[bytes]);)
            bytes++;
        if (*typed == '\b') {
            while (length > 0 && continues_character(text[--length]))
                continue;
        } else if (length + bytes < size) {
            memcpy(text + length, typed, bytes);
            length += bytes;
        }
    }
    text[length] = '\0';
}

bool canvas_is_shown(const Canvas *canvas)
{
    return !canvas->options.screenshot || canvas->frames_begun == canvas->options.frames;
}

static SDL_Color unpack(Color color)
{
    return (SDL_Color){(Uint8)(color >> 16), (Uint8)(color >> 8), (Uint8)color, (Uint8)(255 - (color >> 24))};
}

void canvas_polygon(Canvas *canvas, const SDL_FPoint *corners, int count, Color color)
{
    if (!canvas_is_shown(canvas))
        return;
    SDL_Vertex fan[3 * CIRCLE_CORNERS];
    int used = 0;
    for (int i = 2; i < count; i++) {
        SDL_FPoint triangle[] = {corners[0], corners[i - 1], corners[i]};
        for (int j = 0; j < 3; j++)
            fan[used++] =
                (SDL_Vertex){.position = {triangle[j].x * OVERSAMPLING, triangle[j].y * OVERSAMPLING},
                             .color = unpack(color)};
    }
    SDL_RenderGeometry(canvas->renderer, NULL, fan, used, NULL, 0);
}

void canvas_clear(Canvas *canvas, Color color)
{
    if (!canvas_is_shown(canvas))
        return;
    SDL_Color parts = unpack(color);
    SDL_SetRenderDrawColor(canvas->renderer, parts.r, parts.g, parts.b, SDL_ALPHA_OPAQUE);
    SDL_RenderClear(canvas->renderer);
}

void canvas_rect(Canvas *canvas, float left, float top, float width, float height, Color color)
{
    float right = left + width, bottom = top + height;
    canvas_polygon(canvas, (SDL_FPoint[]){{left, top}, {right, top}, {right, bottom}, {left, bottom}}, 4,
                   color);
}

void canvas_turned_rect(Canvas *canvas, float x, float y, float width, float height, float angle, Color color)
{
    SDL_FPoint along = {cosf(angle) * width / 2, sinf(angle) * width / 2};
    SDL_FPoint across = {-sinf(angle) * height / 2, cosf(angle) * height / 2};
    SDL_FPoint corners[] = {
        {x - along.x - across.x, y - along.y - across.y},
        {x + along.x - across.x, y + along.y - across.y},
        {x + along.x + across.x, y + along.y + across.y},
        {x - along.x + across.x, y - along.y + across.y},
    };
    canvas_polygon(canvas, corners, 4, color);
}

void canvas_circle(Canvas *canvas, float x, float y, float radius, Color color)
{
    SDL_FPoint corners[CIRCLE_CORNERS];
    int count = (int)fminf(CIRCLE_CORNERS, 5 + 1.5f * fabsf(radius));
    for (int i = 0; i < count; i++) {
        float angle = 6.2831853f * (float)i / (float)count;
        corners[i] = (SDL_FPoint){x + radius * cosf(angle), y + radius * sinf(angle)};
    }
    canvas_polygon(canvas, corners, count, color);
}

void canvas_line(Canvas *canvas, float x0, float y0, float x1, float y1, float thickness, Color color)
{
    canvas_turned_rect(canvas, (x0 + x1) / 2, (y0 + y1) / 2, hypotf(x1 - x0, y1 - y0), thickness,
                       atan2f(y1 - y0, x1 - x0), color);
}

static char printable(char letter)
{
    return (char)(letter == '\n' || (letter >= ' ' && letter <= '~') ? letter : '?');
}

float canvas_text(Canvas *canvas, float left, float top, float scale, Color color, const char *format, ...)
{
    char text[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    for (char *letter = text; *letter; letter++)
        *letter = printable(*letter);

    /* The font makes each letter of a few strokes, which are rectangles. */
    static struct {
        float x, y, z;
        unsigned char color[4];
    } strokes[16 * sizeof text][4];
    int count = stb_easy_font_print(0, 0, text, NULL, strokes, sizeof strokes);
    for (int i = 0; i < count; i++) {
        float x = strokes[i][0].x, y = strokes[i][0].y;
        canvas_rect(canvas, left + x * scale, top + y * scale, (strokes[i][2].x - x) * scale,
                    (strokes[i][2].y - y) * scale, color);
    }
    return canvas_text_width(text, scale);
}

float canvas_text_width(const char *text, float scale)
{
    int width = 0, widest = 0;
    for (; *text; text++) {
        char letter[] = {printable(*text), '\0'};
        width = *text == '\n' ? 0 : width + stb_easy_font_width(letter);
        widest = width > widest ? width : widest;
    }
    return (float)widest * scale;
}
