#include "options.h"

#include <errno.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SHARED_OPTIONS = 3 };

static _Noreturn void refuse(const Program *program, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "%s: ", program->name);
    vfprintf(stderr, format, arguments);
    fprintf(stderr, "\nTry '%s --help'.\n", program->name);
    va_end(arguments);
    exit(2);
}

static bool is_operand(const char *word)
{
    return word[0] != '-';
}

static void print_help(const Program *program, const Option *all)
{
    printf("Usage: %s [OPTION]...", program->name);
    for (const Option *option = all; option->name; option++)
        if (is_operand(option->name))
            printf(" [%s]", option->name);
    printf("\n%s\n\n", program->summary);

    for (const Option *option = all; option->name; option++) {
        char form[64];
        snprintf(form, sizeof form, "%s %s", option->name, option->value ? option->value : "");
        printf("  %-23s%s\n", form, option->help);
    }
}

/* The option that `word` names, or else the operand that follows the `operands` already seen. */
static const Option *find(const Option *all, const char *word, int operands)
{
    for (const Option *option = all; option->name; option++)
        if (is_operand(word) ? is_operand(option->name) && operands-- == 0 : !strcmp(word, option->name))
            return option;
    return NULL;
}

static void store(const Program *program, const Option *option, const char *value)
{
    if (option->text) {
        *option->text = value;
    } else if (option->number) {
        char *end;
        errno = 0;
        long number = strtol(value, &end, 10);
        if (end == value || *end || errno || number < option->min || number > option->max)
            refuse(program, "%s needs a whole number from %d to %d, not '%s'", option->name, option->min,
                   option->max, value);
        *option->number = (int)number;
    }
}

Options options_parse(const Program *program, int argc, char **argv)
{
    Options options = {.program = program->name};
    bool help = false;
    Option all[SHARED_OPTIONS + PROGRAM_MAX_OPTIONS + 1] = {
        {"--help", NULL, "Print this text", .flag = &help},
        {"--screenshot", "FILE.png", "Run a fixed number of frames, write the last one, and exit",
         .text = &options.screenshot},
        {"--frames", "N", "Exit after N frames", .number = &options.frames, .min = 1, .max = INT_MAX},
    };
    memcpy(all + SHARED_OPTIONS, program->options, sizeof program->options);

    for (int i = 1, operands = 0; i < argc; i++) {
        const char *word = argv[i];
        const Option *option = find(all, word, operands);
        if (!option)
            refuse(program, is_operand(word) ? "unexpected argument '%s'" : "unknown option '%s'", word);

        if (is_operand(word)) {
            store(program, option, word);
            operands++;
        } else if (option->flag) {
            *option->flag = true;
        } else if (++i < argc && argv[i][0] && strncmp(argv[i], "--", 2) != 0) {
            store(program, option, argv[i]);
        } else {
            refuse(program, "%s needs a value: %s %s", word, word, option->value);
        }
    }

    if (help) {
        print_help(program, all);
        exit(0);
    }
    if (options.screenshot && !options.frames)
        options.frames = program->screenshot_frames;
    return options;
}
