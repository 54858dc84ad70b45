/* JSON scenes. Besides the trial, a scene that loads must be written, read and written to the same text. */
#include "check_load.h"

static MrtStatus load_text(MrtiWorld *w, const unsigned char *text, size_t size, MrtJsonLoadDesc desc)
{
    desc.text = size != 0 ? (const char *)text : "";
    desc.length = size;
    return mrti_json_load_with(w, &desc, every_state_part, every_scene_part);
}

static void check_drop(const MrtDrop *drop, void *context)
{
    (void)context;
    require(drop->type && drop->field && *drop->message && !strchr(drop->message, '\n'));
}

static Bytes rewritten(unsigned choice, const unsigned char *text, size_t size, bool drops)
{
    MrtiWorld *w = create_world(choice);
    require(load_text(w, text, size, (MrtJsonLoadDesc){.on_drop = drops ? check_drop : NULL}) == MRT_OK);
    Bytes scene = scene_of(w);
    mrti_world_destroy(w);
    return scene;
}

static void check_entity(const MrtJsonEntity *loaded, void *world)
{
    require(mrti_alive(mrti_entities(world), loaded->entity) && (loaded->root || *loaded->label));
}

static MrtStatus load_scene(MrtiWorld *w, unsigned choice, const unsigned char *text, size_t size)
{
    MrtJsonLoadDesc desc = {.on_entity = check_entity, .context = w};
    if (choice & WITH_DROPS)
        desc.on_drop = check_drop;
    if (choice & WITH_PARENT)
        desc.parent = mrti_query_first(w, (MrtiTerms){0}, 0);
    MrtStatus status = load_text(w, text, size, desc);
    if (status == MRT_OK) {
        Bytes first = rewritten(choice, text, size, true),
              second = rewritten(choice, first.data, first.size, false);
        require(first.size == second.size && memcmp(first.data, second.data, first.size) == 0);
        free(first.data);
        free(second.data);
    }
    return status;
}

int LLVMFuzzerTestOneInput(const uint8_t *input, size_t size)
{
    check_load(load_scene, input, size);
    return 0;
}
