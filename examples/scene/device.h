/* The device manager: an SDL2 window with an OpenGL 3.3 context, and what the user does to it. */
#ifndef DEVICE_H
#define DEVICE_H

#include <stdbool.h>

typedef struct Device {
    struct SDL_Window *window;
    void *context;
    int width, height; ///< In pixels.
    double polled;     ///< When input was last read, in seconds.
} Device;

/// What happened since the last poll.
typedef struct Input {
    double seconds;
    double yaw, pitch; ///< Degrees to orbit by.
    double zoom;       ///< Notches of the wheel, towards the scene.
    bool switch_projection, save, quit;
} Input;

/// A run that ends by itself need not be `watched`, and may do without a display. Prints why it fails.
bool device_open(Device *d, bool watched);
void device_close(Device *d);

Input device_poll(Device *d);

/// Shows what was drawn.
void device_present(Device *d);

/// Writes what was drawn as a PNG. Call it in place of `device_present`. Prints why it fails.
bool device_screenshot(const Device *d, const char *path);

#endif
