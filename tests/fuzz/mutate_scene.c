/* Changes to bytes seldom leave valid JSON, so most changes to a scene are made to its parsed values. */
#include <jansson.h>

#include "worlds.h"

size_t LLVMFuzzerMutate(uint8_t *input, size_t size, size_t room);
size_t LLVMFuzzerCustomMutator(uint8_t *input, size_t size, size_t room, unsigned seed);

// Keys and values that a scene may hold, and that the seeds seldom do.
static const char rarities[] =
    "{\"label\": \"a\", \"parent\": \"a\", \"children\": [{}, {\"label\": \"b\"}], \"pinned\": [\"Pose\"],"
    " \"base\": \"a\", \"Beacon\": {\"base\": \"Beacon\"},"
    " \"links\": {\"Owner\": [\"a\"], \"Follows\": [\"b\"], \"Scene\": [\"a\", \"b\"]},"
    " \"suspended\": {\"Owner\": \"a\", \"Follows\": \"b\", \"Scene\": \"a\"},"
    " \"components\": {\"Light\": {\"range\": 1, \"mood\": \"cross\"}, \"Stats\": {\"hp\": 1, \"cache\": 1}},"
    " \"pools\": {\"Texture\": {\"a\": {}}, \"Mesh\": {\"a\": {}, \"b\": {}}}, \"singletons\": {\"Options\": "
    "{}},"
    " \"Sign\": {\"label\": \"#a\", \"components\": {\"Name\": {\"text\": \"a\"}, \"Gone\": {\"x\": 1}}},"
    " \"flags\": [\"ground|air\", \"air | gone\", [\"ground\", \"air\"], \"calm|cross\", \"Infinity\", 1e19, "
    "1e18],"
    " \"\": [\"inf\", \"-inf\", \"nan\", \"nan:ffc00001\", \"nan:7ff0000000000001\", "
    "\"18446744073709551615\","
    " \"-9223372036854775808\", 1e39, 1e-46, -0.0, 0.5, -1, 256, null, true, \"\", \"\\u0000\", []]}";

typedef struct Pick {
    json_t *holder, *value;
    const char *key; // NULL in a list.
    size_t position, seen;
} Pick;

// Every value below the holder is as likely as any other to be left in the pick.
static void pick_below(json_t *holder, Pick *pick, uint64_t *random)
{
    void *member = json_object_iter(holder);
    for (size_t position = 0; member || position < json_array_size(holder); position++) {
        json_t *value = member ? json_object_iter_value(member) : json_array_get(holder, position);
        if (random_under(random, (int)++pick->seen) == 0)
            *pick = (Pick){holder, value, json_object_iter_key(member), position, pick->seen};
        pick_below(value, pick, random);
        member = json_object_iter_next(holder, member);
    }
}

// Removes a value, replaces it, or puts another beside it.
static void mutate_value(json_t *scene, json_t *donor, uint64_t *random)
{
    Pick at = {0}, from = {0};
    pick_below(scene, &at, random);
    pick_below(donor, &from, random);
    int choice = random_under(random, 5);
    if (!at.value || !from.value)
        return;
    if (choice == 0 && at.key)
        json_object_del(at.holder, at.key);
    else if (choice == 0)
        json_array_remove(at.holder, at.position);
    else if (at.key)
        json_object_set_new(at.holder, choice > 2 && from.key ? from.key : at.key,
                            json_deep_copy(from.value));
    else if (choice > 2)
        json_array_insert_new(at.holder, at.position, json_deep_copy(from.value));
    else
        json_array_set_new(at.holder, at.position, json_deep_copy(from.value));
}

size_t LLVMFuzzerCustomMutator(uint8_t *input, size_t size, size_t room, unsigned seed)
{
    uint64_t random = seed;
    char *text = (char *)input + 1;
    json_t *scene = size > 1 && seed % 4 != 0 ? json_loadb(text, size - 1, JSON_ALLOW_NUL, NULL) : NULL;
    if (!scene)
        return LLVMFuzzerMutate(input, size, room);
    json_t *spare = json_loads(rarities, JSON_ALLOW_NUL, NULL);
    require(spare);
    mutate_value(scene, random_under(&random, 2) ? scene : spare, &random);
    size_t length = json_dumpb(scene, text, room - 1, JSON_COMPACT);
    json_decref(spare);
    json_decref(scene);
    return length < room ? 1 + length : size;
}
