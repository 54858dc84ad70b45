#include "fixture.h"

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>

static struct {
    char label[32];
    MrtEntity entity;
} labels[16];
static size_t label_count;

LevelWorld *new_world(void)
{
    return level_world_create(&(MrtWorldDesc){.on_error = record_error});
}

char *scene_of(const LevelWorld *w, MrtEntity root)
{
    size_t length;
    assert_ok(level_world_save_json_with(w, &(MrtJsonSaveDesc){.root = root, .length = &length}));
    char *text = malloc(length + 1);
    assert_ok(
        level_world_save_json_with(w, &(MrtJsonSaveDesc){.root = root, .text = text, .size = length + 1}));
    return text;
}

const char *json(const char *text)
{
    static char copy[16384];
    (void)snprintf(copy, sizeof copy, "%s", text);
    for (char *quote = copy; (quote = strchr(quote, '\''));)
        *quote = '"';
    return copy;
}

static void note_label(const MrtJsonEntity *loaded, void *context)
{
    (void)context;
    if (loaded->label && label_count < COUNT_OF(labels)) {
        (void)snprintf(labels[label_count].label, sizeof labels->label, "%s", loaded->label);
        labels[label_count++].entity = loaded->entity;
    }
}

MrtStatus load(LevelWorld *w, const char *text)
{
    label_count = 0;
    return level_world_load_json_with(w, &(MrtJsonLoadDesc){.text = text, .on_entity = note_label});
}

MrtEntity labelled(const char *label)
{
    for (size_t i = 0; i < label_count; i++)
        if (strcmp(labels[i].label, label) == 0)
            return labels[i].entity;
    fail_at(__FILE__, __LINE__, label);
}

LevelWorld *reloaded(const LevelWorld *w)
{
    LevelWorld *twin = new_world();
    char *first = scene_of(w, MRT_NULL);
    ck_assert_msg(load(twin, first) == MRT_OK, "%s", errors.message);
    ck_assert_ptr_null(level_world_validate(twin));
    char *second = scene_of(twin, MRT_NULL);
    require(strcmp(first, second) == 0);
    free(first);
    free(second);
    return twin;
}

void use_wide_decimal_mark(void)
{
    require(setlocale(LC_NUMERIC, WIDE_MARK_LOCALE) && strlen(localeconv()->decimal_point) == 2);
}

void use_decimal_comma(void)
{
    require(setlocale(LC_NUMERIC, COMMA_LOCALE) && strcmp(localeconv()->decimal_point, ",") == 0);
}
