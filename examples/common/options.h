/* The command line that every example with a window takes. */
#ifndef EXAMPLES_OPTIONS_H
#define EXAMPLES_OPTIONS_H

#include <stdbool.h>

/* One option of a program's own. Set exactly one of `text`, `number` and `flag`. What it points to is the
 * default, and is overwritten if the option is given. */
typedef struct Option {
    const char *name;  /* "--delay". A name with no dashes, such as "MODEL", is an optional operand. */
    const char *value; /* What --help calls its value, such as "N". */
    const char *help;
    const char **text;
    int *number; /* From `min` to `max`. */
    int min, max;
    bool *flag;
} Option;

enum { PROGRAM_MAX_OPTIONS = 12 };

typedef struct Program {
    const char *name;
    const char *summary;
    int screenshot_frames; /* How long --screenshot runs, unless --frames says otherwise. */
    Option options[PROGRAM_MAX_OPTIONS];
} Program;

typedef struct Options {
    const char *program;    /* The name that starts each error message. */
    const char *screenshot; /* Where to write the last frame, or NULL. */
    int frames;             /* How many frames to run, or 0 to run until the window is closed. */
} Options;

/* Ends the process after --help, with status 0, and after naming a mistake, with status 2. */
Options options_parse(const Program *program, int argc, char **argv);

#endif
