"""Described outside types: they are saved like any field, and a wrong description does not compile."""

import shutil
from pathlib import Path

import pytest

from mortise.emit.bundle import Bundle

COMPILERS = [([c], [cpp]) for c, cpp in (("gcc", "g++"), ("clang", "clang++")) if shutil.which(cpp)]
TYPES = """include "engine.h"; include <cglm/struct.h>;
extern Vector2 { float x, y; }
extern Vector3 : vec3;
extern Color { unsigned char r, g, b, a = 255; }
extern Matrix { float m0 = 1, m4, m8, m12, m1, m5, m9, m13, m2, m6, m10, m14, m3, m7, m11, m15; }
extern Camera3D { Vector3 position, target, up = {0, 1, 0}; float fovy = 45; int projection; }
extern KeyboardKey { KEY_NULL, KEY_A = 65, KEY_B }
extern TeamId : uint8_t;
extern ImageId : uint32_t;
extern enum Blend : int;
extern struct Sprite { enum Blend blend; ImageId image = 3; Color corners[2]; void *user; }
extern vec3 : vec3; extern versor : quat; extern mat4 : mat4; extern mat3 : vec3[3]; extern ivec2 : int[2];
extern vec3s { float x, y, z; } extern vec4s { float raw[4]; } extern mat4s : mat4; extern versors : quat;
"""
OLD = """world old; query Things { Thing; }
component Thing [align = 8] {
    mat4 model; char pad; versor turn; vec3 at = {1, 2, 3}; mat3 basis = {[2] = {.z = 1}}; ivec2 cell;
    vec3s size = {.y = 2}; vec4s glow; mat4s view; versors spin[2]; MrtVec3 plain;
    Vector2 uv; Color tint = {9}; Matrix lens; Camera3D camera = {.position = {.z = 5}};
    KeyboardKey jump = KEY_A; TeamId team = 7; ImageId icons[3] = {4, [2] = 6}; struct Sprite sprite = {1};
}"""
NEW = """world game;
component Thing {
    struct Sprite sprite; ImageId icons[3]; int team; KeyboardKey jump; Camera3D eye [was = camera]; Matrix lens;
    Color tint, added = {1, 2, 3}; MrtVec2 uv; vec3 plain; versors spin[2]; mat4 view; vec4s glow; Vector3 size;
    ivec2 cell; mat3 basis; vec3s at; versor turn; char pad; mat4s model;
}"""
PROGRAM = """#undef NDEBUG
#include <assert.h>
#include "game.h"
#include "old.h"

static void fill(OldThing *t)
{
    assert(t->model[3][3] == 1 && t->model[3][2] == 0 && t->turn[3] == 1 && t->at[2] == 3 && t->basis[2][2] == 1);
    assert(t->size.y == 2 && t->view.m11 == 1 && t->spin[1].w == 1 && t->tint.r == 9 && t->tint.a == 255);
    assert(t->lens.m0 == 1 && t->camera.position.z == 5 && t->camera.up.y == 1 && t->jump == KEY_A);
    assert(t->team == 7 && t->icons[0].id == 4 && t->icons[1].id == 0 && t->icons[2].id == 6);
    assert(t->sprite.blend == BLEND_ADD && t->sprite.image.id == 3 && t->sprite.corners[1].a == 255);
    assert((uintptr_t)t->model % _Alignof(mat4) == 0 && (uintptr_t)t->turn % 16 == 0);
    glm_translate(t->model, t->at);
    t->view.m30 = t->spin[1].x = t->size.z = t->glow.w = t->uv.y = t->lens.m12 = t->camera.target.x = 8;
    t->turn[1] = t->at[0] = t->basis[1][0] = t->plain.z = 8;
    t->cell[1] = t->team = t->tint.g = t->sprite.corners[1].b = 200;
    t->icons[1].id = 4000000000u;
    t->jump = KEY_B;
}

int main(void)
{
    OldWorld *a = old_world_create(NULL), *saved = old_world_create(NULL), *staged = old_world_create(NULL);
    MrtEntity e = old_entity_create(a);
    OldThing *thing = old_thing_add(a, e);
    uint64_t before = old_world_hash(a);
    fill(thing);
    assert(old_world_hash(a) != before);
    assert(old_world_save(a, "a.sav") == MRT_OK && old_world_load(saved, "a.sav") == MRT_OK);
    assert(old_world_save_json(a, "a.json") == MRT_OK && old_world_load_json(staged, "a.json") == MRT_OK);
    assert(old_world_hash(saved) == old_world_hash(a));
    old_thing_set(saved, e, *old_thing_get(staged, old_things_first(staged))); // A scene keeps no handles.
    assert(old_world_hash(saved) == old_world_hash(a));

    GameWorld *b = game_world_create(NULL);
    assert(game_world_load_with(b, &(MrtLoadDesc){.path = "a.sav", .refuse_drops = true}) == MRT_OK);
    const GameThing *t = game_thing_get(b, e);
    assert(t->model.m31 == 2 && t->view[3][0] == 8 && t->spin[1].x == 8 && t->size.z == 8 && t->glow.w == 8);
    assert(t->uv.y == 8 && t->lens.m12 == 8 && t->eye.target.x == 8 && t->turn[1] == 8 && t->at.x == 8);
    assert(t->basis[1][0] == 8 && t->plain[2] == 8 && t->cell[1] == 200 && t->team == 200 && t->tint.g == 200);
    assert(t->sprite.corners[1].b == 200 && t->icons[1].id == 4000000000u && t->added.b == 3);
    assert(strcmp(game_keyboard_key_to_text(t->jump), "KEY_B") == 0);
}
"""


@pytest.fixture
def engine(project):
    project.write("engine.h", (project.root / "tests/codegen/schemas/engine.h").read_bytes())
    return project


LISTS = """world game; include "types.h";
extern Row; extern Point : vec3; extern Pair; typedef Row Line;
list Rows : Line [transient]; list Points : Point; list Pairs : Pair [transient];"""
PUSHES = """#undef NDEBUG
#include <assert.h>
#include "game.h"

int main(void)
{
    GameWorld *w = game_world_create(NULL);
    MrtEntity e = game_entity_create(w);
    const float three[3] = {1, 2, 3};
    Pair pair = {4, 5};
    game_rows_push(w, e, three);
    game_points_insert(w, e, 0, three);
    game_pairs_push(w, e, pair);
    game_points_push(w, e, game_points_get(w, e).values[0]);
    assert(game_rows_get(w, e).values[0][2] == 3 && game_points_get(w, e).values[1][2] == 3);
    assert(game_pairs_get(w, e).values[0].second == 5);
}
"""


def test_a_list_takes_an_outside_type_that_is_an_array(project, run_program):
    project.write("types.h", "typedef float Row[3], Point[3]; typedef struct { int first, second; } Pair;\n")
    project.generate(LISTS)
    for pair in COMPILERS:
        project.assert_compiles(compilers=pair)
    project.write("main.c", PUSHES)
    run_program("main.c", "game.c")


def test_they_survive_a_save_a_scene_and_a_change_of_schema(engine, run_program):
    if not all(Path("/usr/include", header).exists() for header in ("cglm/struct.h", "jansson.h")):
        pytest.skip("needs cglm and jansson")
    engine.generate(TYPES + OLD, name="old")
    engine.generate(TYPES + NEW)
    for pair in COMPILERS:
        engine.assert_compiles(compilers=pair)
    engine.write("main.c", PROGRAM)
    engine.write("json.c", "#define MRT_WITH_JSON\n" + Bundle().files()["mortise_json.c"])
    run_program("main.c", "old.c", "game.c", "json.c", "-Wl,--no-as-needed", "-ljansson")
    assert '"jump": "KEY_B"' in Path("a.json").read_text(encoding="utf-8")


WRONG = {
    "extern Vector3 { float x, y; }": "do not add up to the size of Vector3",
    "extern Vector3 { float x, z; }": "omits or reorders members of Vector3 before z",
    "extern Vector2 { float y, x; }": "omits or reorders members of Vector2 before y",
    "extern Vector2 { float x; int y; }": "wrong type for Vector2.y",
    "extern Vector2 { float x, z; }": "no member named",
    "extern Color { int8_t r, g, b, a; }": "wrong type for Color.r",
    "extern Padded { float weight; char grade; }": "omits a member of Padded",
    "extern Gapped { char grade; float weight; }": "omits a member of Gapped",
    "extern Wave { float samples[2]; }": "wrong type for Wave.samples",
    "extern Either { int32_t small_one; }": "do not add up to the size of Either",
    "extern KeyboardKey { KEY_NULL, KEY_A }": "wrong number for KEY_A",
    "extern Metres { KEY_NULL }": "which is not an enum",
    "extern TeamId : uint16_t;": "wrong layout for TeamId",
    "extern TeamId : int8_t;": "wrong layout for TeamId",
    "extern Metres : int32_t;": "wrong layout for Metres",
    "extern KeyboardKey : float;": "wrong layout for KeyboardKey",
    "extern Color : uint32_t;": "wrong layout for Color",
    "extern Vector3 : vec4;": "wrong layout for Vector3",
    "extern Rotor : quat;": "w is not its last member",
    "extern Vector2 : float[2];": "wrong type for Vector2",
    "extern Cell : vec3;": "mrti_game_cell_described",
    "extern ImageId : int32_t;": "mrti_game_image_id_described",
    "extern ImageId : float;": "mrti_game_image_id_described",
    "extern Address : uintptr_t;": "mrti_game_address_described",
}


@pytest.mark.parametrize("description", WRONG)
def test_a_wrong_description_does_not_compile(engine, description):
    engine.generate(f'world game; include "engine.h"; {description}')
    for compiler, _ in COMPILERS:
        include = f"-I{engine.root}/runtime/include"
        result = engine.run([*compiler, include, "-fsyntax-only", "game.c"])  # with no warning turned on
        assert result.returncode != 0
        assert WRONG[description] in result.stderr


def test_a_description_serves_a_file_that_only_names_the_type(engine):
    engine.write("part.ecs", "extern Vector2; component Place { Vector2 at; }")
    _, source = engine.generate('world game; import "part.ecs"; include "engine.h"; extern Vector2 : vec2;')
    assert "MRT_KIND_EXTERN" not in source
