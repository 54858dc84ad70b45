/* Writes the inputs that the fuzzers start from. Usage: fuzz-seeds SAVE_FOLDER SCENE_FOLDER */
#include <stdio.h>

#include "worlds.h"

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

// What other writers produce, and Mortise never does.
static Bytes foreign_scene(void)
{
    static const char text[] =
        "{\"version\":2,\"entities\":[{\"components\":{\"Gone\":{},\"Lamp\":{\"mood\":[\"angry\"]},"
        "\"Exact\":{\"single\":-0,\"real\":25000000000000000000,\"whole\":1.5e+18,"
        "\"natural\":18446744073709551615}}}]}";
    void *copy = malloc(sizeof text);
    require(copy);
    return (Bytes){memcpy(copy, text, sizeof text), sizeof text - 1};
}

int main(int argc, char **argv)
{
    require(argc == 3);
    for (unsigned seed = 0; seed < 24 * SCHEMA_COUNT; seed++) {
        MrtiWorld *w = create_world(seed);
        populate(w, seed, (int)seed);
        write_seed(argv[1], seed, save_of(w));
        write_seed(argv[2], seed + seed % 2 * 26 * SCHEMA_COUNT, unindented(scene_of(w)));
        // Each of these two also reads the other's saves, which takes every kind of conversion.
        if (seed % SCHEMA_COUNT == BEFORE || seed % SCHEMA_COUNT == AFTER)
            write_seed(argv[1], BEFORE + AFTER - seed % SCHEMA_COUNT, save_of(w));
        mrti_world_destroy(w);
    }
    write_seed(argv[2], LEVEL + 14 * SCHEMA_COUNT, foreign_scene()); // This choice also sets on_drop.
    return 0;
}
