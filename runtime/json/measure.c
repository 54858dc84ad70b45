#include "json/measure.h"

#include <limits.h>
#include <stdbool.h>
#include <string.h>

typedef struct Measuring {
    MrtiSceneSize found;
    size_t depth;
    size_t outline; // How many of the open brackets are the scene, a list of entities, or an entity.
    const unsigned char *key; // The latest text, with its quotes.
    size_t key_length;
} Measuring;

static bool is_under_key(const Measuring *s, const char *quoted)
{
    return s->key_length == strlen(quoted) && memcmp(s->key, quoted, s->key_length) == 0;
}

// In the outline, objects and lists alternate.
static void enter_bracket(Measuring *s, int bracket)
{
    if (s->depth == s->outline && s->depth % 2 == 0 && bracket == '{') {
        s->found.entities += s->depth != 0;
        s->outline++;
    } else if (s->depth == s->outline && s->depth % 2 != 0 && bracket == '[') {
        s->outline += is_under_key(s, s->depth == 1 ? "\"entities\"" : "\"children\"");
    }
    if (++s->depth > s->found.nesting)
        s->found.nesting = s->depth;
}

static void leave_bracket(Measuring *s)
{
    s->depth -= s->depth != 0;
    s->outline -= s->outline > s->depth;
}

enum { SPACE = 1, MARK = 2, IN_TEXT = 4 };

static const unsigned char classes[UCHAR_MAX + 1] = {
    [' '] = SPACE, ['\t'] = SPACE, ['\r'] = SPACE, ['\n'] = SPACE,         [','] = MARK,    ['['] = MARK,
    [']'] = MARK,  ['{'] = MARK,   ['}'] = MARK,   ['"'] = MARK | IN_TEXT, ['\\'] = IN_TEXT};

// The place of the next byte of a class, or one at or past the end. Most of the time goes here.
static size_t seek_class(const unsigned char *text, size_t at, size_t length, int wanted)
{
    while (at + 4 <= length &&
           !((classes[text[at]] | classes[text[at + 1]] | classes[text[at + 2]] | classes[text[at + 3]]) &
             wanted))
        at += 4;
    while (at < length && !(classes[text[at]] & wanted))
        at++;
    return at;
}

// Returns the position of the closing quote, or one at or past the end.
static size_t pass_text(Measuring *s, const unsigned char *text, size_t start, size_t length)
{
    size_t at = seek_class(text, start + 1, length, IN_TEXT);
    while (at < length && text[at] == '\\')
        at = seek_class(text, at + 2, length, IN_TEXT);
    s->key = text + start;
    s->key_length = at + 1 - start;
    return at;
}

static bool closes_at_once(const unsigned char *text, size_t at, size_t length)
{
    while (at < length && classes[text[at]] == SPACE)
        at++;
    return at < length && (text[at] == '}' || text[at] == ']');
}

// Each value but the first follows a comma, or else is the first in its brackets.
MrtiSceneSize mrti_scene_measure(const char *scene, size_t length)
{
    const unsigned char *text = (const unsigned char *)scene;
    Measuring s = {.found.values = 1};
    for (size_t at = 0; (at = seek_class(text, at, length, MARK)) < length; at++) {
        if (text[at] == '"') {
            at = pass_text(&s, text, at, length);
        } else if (text[at] == ',') {
            s.found.values++;
        } else if (text[at] == '{' || text[at] == '[') {
            enter_bracket(&s, text[at]);
            s.found.values += !closes_at_once(text, at + 1, length);
        } else {
            leave_bracket(&s);
        }
        if (s.found.values > MRTI_SCENE_MAX_VALUES || s.found.nesting > MRTI_SCENE_MAX_NESTING)
            break;
    }
    return s.found;
}
