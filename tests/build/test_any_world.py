"""A tool that has no schema edits the worlds of two libraries that each have a copy of the runtime."""

from project import ROOT, run

SOURCES = ROOT / "tests/c/dynamic"

TOOL = r"""
#include <assert.h>
#include <dlfcn.h>
#include <mortise/mortise.h>
#include <stdio.h>
#include <stdlib.h>

static MrtWorld *open_world(const char *library)
{
    MrtWorld *(*open)(void);
    *(void **)&open = dlsym(dlopen(library, RTLD_NOW | RTLD_LOCAL), "open_world");
    return open();
}

static void edit_and_list(MrtWorld *w, const char *type, const char *path, const char *text)
{
    MrtId id = mrt_world_find_type(w, type);
    MrtQueryDesc holders = {.with = &id, .with_count = 1, .include_excluded = true};
    assert(mrt_entity_set_text(w, mrt_query_first(w, &holders), id, path, text) == MRT_OK);

    MrtWorld *copy = mrt_world_create_like(w, NULL);
    size_t size = mrt_world_save_size(w);
    void *save = malloc(size);
    assert(mrt_world_save_memory(w, save, size) == MRT_OK);
    assert(mrt_world_load_memory(copy, save, size) == MRT_OK);
    assert(!mrt_world_differs(w, copy, NULL) && mrt_world_compact(copy, NULL) == MRT_OK);
    assert(mrt_world_copy(w, copy) == MRT_OK && !mrt_world_validate(w));

    char line[256];
    for (MrtQuery it = mrt_query_begin(w, &holders); mrt_query_next(&it); puts(line))
        mrt_entity_get_text(w, it.entity, id, NULL, line, sizeof line);
}

int main(int argc, char **argv)
{
    assert(argc == 3);
    MrtWorld *realm = open_world(argv[1]), *shop = open_world(argv[2]);
    edit_and_list(realm, "Path", "", "{{1, 2}, {3, 4.5}}");
    edit_and_list(shop, "Price", "cents", "250");
    return mrt_world_copy(shop, realm) != MRT_MISMATCH;
}
"""
LIBRARIES = {
    "realm": '#include "worlds.h"\n'
    "MrtWorld *open_world(void) { MrtWorld *w = create_realm(NULL); populate_realm(w); return w; }",
    "shop": '#include "shop.h"\n'
    "MrtWorld *open_world(void)\n"
    "{ ShopWorld *w = shop_world_create(NULL);"
    " shop_price_add(w, shop_entity_create(w)); return shop_world_base(w); }",
}


def test_one_tool_edits_the_worlds_of_two_libraries(project, tmp_path):
    for name, text in LIBRARIES.items():
        project.mortise("generate", SOURCES / f"{name}.ecs", "-o", tmp_path)
        (tmp_path / f"open_{name}.c").write_text(text + "\n")
    for name, more in (("realm", [SOURCES / "worlds.c", tmp_path / "shop.c"]), ("shop", [])):
        sources = [tmp_path / f"open_{name}.c", tmp_path / f"{name}.c", *more]
        project.compile(
            "-shared", "-fPIC", "-I", tmp_path, "-I", SOURCES, *sources, "-o", tmp_path / f"{name}.so"
        )
    (tmp_path / "tool.c").write_text(TOOL)
    project.compile(tmp_path / "tool.c", "-ldl", "-o", tmp_path / "tool")
    listing = run(tmp_path / "tool", tmp_path / "realm.so", tmp_path / "shop.so")
    assert listing == "{{1, 2}, {3, 4.5}}\n{.cents = 250}\n"
