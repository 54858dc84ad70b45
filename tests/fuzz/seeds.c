/* Writes the inputs that the fuzzers start from. Usage: fuzz-seeds FORMAT1_SAVE SAVE_FOLDER SCENE_FOLDER
 * PATCH_FOLDER TEXT_FOLDER */
#include <stdio.h>

#include "text_subject.h"

static void write_seed(const char *folder, unsigned choice, Bytes bytes)
{
    static int count;
    char path[4096];
    (void)snprintf(path, sizeof path, "%s/seed-%d", folder, count++);
    FILE *file = fopen(path, "wb");
    require(file && fputc((int)choice, file) != EOF && fwrite(bytes.data, 1, bytes.size, file) == bytes.size);
    require(fclose(file) == 0);
    free(bytes.data);
}

// Indentation would take most of the mutations.
static Bytes unindented(Bytes scene)
{
    size_t size = 0;
    for (size_t at = 0; at < scene.size; at++)
        if (scene.data[at] != ' ' && scene.data[at] != '\n')
            scene.data[size++] = scene.data[at];
    return (Bytes){scene.data, size};
}

static Bytes copy_of(const void *data, size_t size)
{
    void *copy = malloc(size);
    require(copy);
    return (Bytes){memcpy(copy, data, size), size};
}

/* ---- Saves and scenes ---- */

static void write_world(const char *saves, const char *scenes, const MrtiWorld *w, unsigned choice)
{
    unsigned schema = choice & SCHEMA_BITS;
    write_seed(saves, choice, save_of(w));
    write_seed(scenes, choice, unindented(scene_of(w)));
    // Each of these two also reads the other's saves, which takes every kind of conversion.
    if (schema == BEFORE || schema == AFTER)
        write_seed(saves, BEFORE + AFTER - schema, save_of(w));
}

static void write_worlds(const char *saves, const char *scenes, SchemaChoice schema)
{
    for (unsigned seed = 0; seed < 12; seed++) {
        unsigned choice = schema | seed % 8 * WITH_ALLOCATOR;
        MrtiWorld *w = create_world(choice);
        if (seed % 4 == 3)
            populate_fully(w, seed);
        populate(w, seed, 10 * (int)seed);
        write_world(saves, scenes, w, choice);
        mrti_world_destroy(w);
    }
}

static void write_format1_save(const char *folder, const char *path)
{
    static unsigned char bytes[1 << 16];
    FILE *file = fopen(path, "rb");
    require(file);
    size_t size = fread(bytes, 1, sizeof bytes, file);
    require(feof(file) && fclose(file) == 0);
    write_seed(folder, KEPT, copy_of(bytes, size));
}

// Two tags that a later schema puts in one group.
static void write_save_of_rival_tags(const char *folder)
{
    MrtWorld *w = (MrtWorld *)create_world(BEFORE);
    MrtId tags[] = {mrt_world_find_type(w, "Wet"), mrt_world_find_type(w, "Dry")};
    require(mrt_entity_spawn(w, tags, 2, 1, NULL) == MRT_OK);
    write_seed(folder, AFTER, save_of((MrtiWorld *)w));
    mrt_world_destroy(w);
}

static void ignore_drop(const MrtDrop *drop, void *context)
{
    (void)drop, (void)context;
}

// One that was refused at its start would test little.
static void write_sound_scene(const char *folder, unsigned choice, const char *text)
{
    MrtiWorld *w = create_world(choice);
    MrtJsonLoadDesc desc = {.text = text, .on_drop = choice & WITH_DROPS ? ignore_drop : NULL};
    require(mrti_json_load_with(w, &desc, every_state_part, every_scene_part) == MRT_OK);
    mrti_world_destroy(w);
    write_seed(folder, choice, copy_of(text, strlen(text)));
}

// What people and other writers produce, and Mortise never does.
static void write_foreign_scenes(const char *folder)
{
    static const char numbers[] =
        "{\"version\":2,\"entities\":[{\"components\":{\"Gone\":{},\"Lamp\":{\"mood\":[\"angry\"]},"
        "\"Exact\":{\"single\":-0,\"real\":25000000000000000000,\"whole\":1.5e+18,"
        "\"natural\":18446744073709551615}}}]}";
    static const char bases_and_old_names[] =
        "{\"version\":2,\"hierarchy\":\"Tree\",\"singletons\":{\"Laws\":{\"order\":\"speak\",\"say\":\"hi\"}}"
        ","
        "\"pools\":{\"Model\":{\"m\":{}}},\"entities\":["
        "{\"label\":\"a\",\"base\":\"Captain\",\"components\":{\"Route\":[[1,2]],\"Simple\":{\"number\":1},"
        "\"Task\":{\"order\":\"patrol\",\"stops\":2,\"as\":{\"patrol\":[\"a\",\"b\"]}},\"Busy\":{}}},"
        "{\"label\":\"b\",\"base\":\"a\",\"components\":{\"Bag\":{\"used\":1,\"items\":[{\"id\":2}]}}},"
        "{\"base\":\"Sentry\",\"parent\":\"b\",\"components\":{\"Name\":{\"layers\":\"ground|air\"}}}]}";
    write_sound_scene(folder, LEVEL | WITH_DROPS, numbers);
    write_sound_scene(folder, EVERYTHING, bases_and_old_names);
}

/* ---- Patches and texts ---- */

static void write_patch(const char *folder, unsigned choice, unsigned from, unsigned to)
{
    Bytes patch = patch_between(world_at(choice, from), world_at(choice, to));
    patch.data[PATCH_HEADER_SIZE - 1] = (unsigned char)from;
    write_seed(folder, choice,
               copy_of(patch.data + PATCH_HEADER_SIZE - 1,
                       patch.size - PATCH_HEADER_SIZE + 1 - PATCH_CHECKSUM_SIZE));
    free(patch.data);
}

static void write_patches(const char *folder, SchemaChoice schema)
{
    for (unsigned stage = 0; stage < (schema == EVERYTHING ? STAGE_COUNT : 3); stage++) {
        unsigned next = (stage + 1) % STAGE_COUNT;
        write_patch(folder, schema, stage, next);
        write_patch(folder, schema | WITH_ALLOCATOR, next, stage);
        write_patch(folder, schema, stage, (stage + 5) % STAGE_COUNT);
    }
    write_patch(folder, schema, 2, 2);
}

static void write_text(const char *folder, TextSubject subject, const char *path)
{
    char input[4096];
    size_t start = (size_t)snprintf(input, sizeof input, "%c%s", subject.id, path) + 1;
    size_t length = get_text(subject, path, input + start, sizeof input - start);
    require(start + length < sizeof input);
    write_seed(folder, EVERYTHING, copy_of(input, start + length));
}

static void write_texts(const char *folder)
{
    MrtiWorld *w = (MrtiWorld *)world_at(EVERYTHING, STAGE_COUNT - 1); // So that they change something.
    for (MrtId id = 0; id < mrti_end_of_relations(w->schema); id++) {
        const MrtType *type = &w->schema->types[id];
        TextSubject subject = first_subject(w, (unsigned)id);
        write_text(folder, subject, "");
        if (type->element)
            write_text(folder, subject, "[0]");
        for (const MrtField *field = type->fields; field && field != type->fields + type->field_count;
             field++) {
            char path[200];
            (void)snprintf(path, sizeof path, "%s%s", field->name, field->rank != 0 ? "[0]" : "");
            write_text(folder, subject, path);
        }
    }
}

// What people type, and Mortise never writes.
static void write_typed_texts(const char *folder)
{
    static const char *const texts[][3] = {
        {"Numbers", "", "{true, 0x41, -1e2, 18446744073709551615, nan:7ff0000000000001, -inf}"},
        {"Name", "", "{.text = \"a\\t\\101\\\"\", .layers = ground | air}"},
        {"Bag", "items", "{{.name = \"x\"}, {3}}"},
        {"Bag", "", "{.used = 0, .used = 2, .rows = {\"ab\"}, .code = \"c\"}"},
        {"Task", "", "{.as = {.patrol = {1:1, null}}, .order = patrol}"},
        {"Task", "", "{.order = speak, .as = {.say = \"hi\"}}"},
        {"Task", "", "{.order = give, .as = {.give = {.name = \"y\"}}}"},
        {"Cargo", "[0].name", "z"},
    };
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        char input[256];
        MrtId id = mrt_world_find_type((const MrtWorld *)world_at(EVERYTHING, 0), texts[i][0]);
        int size = snprintf(input, sizeof input, "%c%s%c%s", id, texts[i][1], 0, texts[i][2]);
        write_seed(folder, EVERYTHING, copy_of(input, (size_t)size));
    }
}

int main(int argc, char **argv)
{
    require(argc == 6);
    const char *saves = argv[2], *scenes = argv[3];
    for (SchemaChoice schema = 0; schema < SCHEMA_COUNT; schema++) {
        write_worlds(saves, scenes, schema);
        write_patches(argv[4], schema);
    }
    for (unsigned stage = 0; stage < STAGE_COUNT; stage++)
        write_seed(saves, EVERYTHING, save_of(world_at(EVERYTHING, stage)));
    write_format1_save(saves, argv[1]);
    write_save_of_rival_tags(saves);
    write_foreign_scenes(scenes);
    write_texts(argv[5]);
    write_typed_texts(argv[5]);
    return 0;
}
