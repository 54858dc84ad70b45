"""What the generator accepts compiles, and what misuses its output does not."""

import re
import shutil

import pytest

from mortise import ABI

EVERYDAY = """Name Text Class Static Light LightData AABB Mesh2D WorldPosition Id Count Type Cursor Near Unix New
Default Errno SizeT Int Value Span Key Pack Hooks Schema Pool Singleton EntityId StringTable QueryCache Vec3
MaskBits snake_case""".split()
COMPILERS = [("gcc", "g++"), ("clang", "clang++")]
WINDOWS = "x86_64-w64-mingw32-gcc"


def pasted(project):
    return (project.root / "tests/codegen/schemas/pasted.ecs").read_bytes()


def trees(project):
    return (project.root / "tests/codegen/schemas/trees.ecs").read_bytes()


def everyday():
    types = "".join(f"component {name} {{ vec3 value, w, e, index, min, max; }}\n" for name in EVERYDAY)
    return f"{types} query All {{ {'; '.join(EVERYDAY)}; }}"


@pytest.mark.parametrize("dialect", ["c", "gnu"])
@pytest.mark.parametrize("pair", COMPILERS, ids=lambda pair: pair[0])
def test_everyday_names_pasted_c_and_every_transform_compile_as_c_and_cpp(project, pair, dialect):
    if not all(map(shutil.which, pair)):
        pytest.skip(f"needs {pair[0]} and {pair[1]}")
    project.generate(pasted(project) + trees(project) + everyday().encode())
    project.write(
        "aligned.h",
        '#include "game.h"\n#include <assert.h>\nstatic_assert(__alignof__(GameLane) == 32, "");\n',
    )
    project.assert_compiles("-include", "aligned.h", compilers=[[name] for name in pair], dialect=dialect)


@pytest.mark.parametrize(
    "schema",
    [
        "",
        "tag A;",
        "enum E { a }",
        "struct A { int x; }",
        "query Q {}",
        "hierarchy H;",
        "hierarchy H; transform T : trs2 in H;",
    ],
)
def test_a_nearly_empty_schema_compiles(project, schema):
    project.generate(f"world game; {schema}")
    project.assert_compiles()


def test_the_longest_prefix_leaves_every_macro_whole(project):
    project.generate(f"world {'g' * 128};".encode() + trees(project))
    project.assert_compiles()


@pytest.mark.skipif(not shutil.which(WINDOWS), reason="needs MinGW")
@pytest.mark.parametrize(
    "includes",
    [
        '#include <windows.h>\n#include "game.h"\n#include <shlobj.h>\ntypedef GameCamera FAR *Pointer;\n',
        '#include "game.h"\n#include <windows.h>\n#undef near\n#undef far\n',
    ],
    ids=["before", "after"],
)
def test_near_and_far_survive_windows_h(project, includes):
    project.generate("world game; singleton Camera { float near, far; }")
    project.write("use.c", includes + "float depth(GameCamera *c) { return c->far - c->near; }\n")
    result = project.compile("use.c", compiler=[WINDOWS])
    assert result.returncode == 0, result.stderr


def test_defaults_have_the_values_that_c_gives_them(project, run_program):
    project.generate(pasted(project))
    assert run_program("-I.", "game.c", project.root / "tests/codegen/schemas/pasted.c") == "as written\n"


USES = {
    "control": ("game_light_set(w, e, game_light_default()); game_mesh_get(w, mesh);", None),
    "another type's value": ("game_light_set(w, e, game_health_default());", "incompatible type"),
    "another type's pointer": (
        "const GameLight *l = game_health_get(w, e); (void)l;",
        "incompatible pointer",
    ),
    "another pool's key": ("game_sound_get(w, mesh);", "incompatible type"),
    "an entity for a key": ("game_mesh_get(w, e);", "incompatible type"),
    "an undeclared type": ("game_shadow_add(w, e);", "game_shadow_add"),
    "an undeclared id": ("GAME_MASK(GAME_ID_SHADOW);", "GAME_ID_SHADOW"),
    "a write through get": ("game_light_get(w, e)->x = 1;", "read-only|const-qualified"),
    "a write through a const term": ("game_lit_begin(w).light->x = 1;", "read-only|const-qualified"),
    "a writing query of a const world": ("game_hurt_begin((const GameWorld *)w);", "discards"),
}


@pytest.mark.parametrize("use", USES)
def test_wrong_types_do_not_compile(project, use):
    project.generate("""world game; component Light { int x; } component Health { int x; }
        pool Mesh { int x; } pool Sound { int x; } query Lit { const Light; } query Hurt { Health; }""")
    code, complaint = USES[use]
    project.write(
        "use.c",
        '#include "game.h"\nvoid use(GameWorld *w, MrtEntity e, GameMeshKey mesh)\n'
        f"{{ (void)e; (void)mesh; game_lit_begin((const GameWorld *)w); {code} }}\n",
    )
    result = project.compile("use.c")
    assert (result.returncode != 0) == bool(complaint), result.stderr
    assert re.search(complaint or "^$", result.stderr)


def test_the_version_guard_refuses_another_runtime(project, monkeypatch):
    monkeypatch.setattr("mortise.emit.render.ABI", ABI + 1)
    project.generate("world game;")
    result = project.compile("game.c")
    assert result.returncode != 0
    assert "generated for another version of the Mortise runtime" in result.stderr


@pytest.mark.parametrize("ids", [0, 63, 64, 128])
def test_a_mask_has_room_to_mark_an_unknown_id(project, run_program, ids):
    project.generate("world game;" + "".join(f"tag T{number};" for number in range(ids)))
    project.write(
        "main.c",
        """#include <stdio.h>
        #include "game.h"
        int main(void)
        {
            GameWorld *w = game_world_create(NULL);
            GameMask all = GAME_MASK_NONE, unknown = GAME_MASK(GAME_MASK_BITS);
            for (MrtId id = 0; game_world_type(w, id); id++)
                all = game_mask_with(all, id);
            printf("%d ", game_entity_spawn(w, all, 1, NULL) == MRT_OK);
            printf("%d ", game_entity_spawn(w, unknown, 1, NULL) == MRT_INVALID);
            printf("%zu ", game_query_count(w, all, GAME_MASK_NONE));
            printf("%zu", game_query_count(w, unknown, GAME_MASK_NONE));
            game_world_destroy(w);
        }
        """,
    )
    assert run_program("main.c", "game.c") == "1 1 1 0"


def test_two_schemas_link_into_one_program(project, run_program):
    for name, points in (("game", 100), ("editor", 7)):
        schema = f"world {name}; component Health [hooks] {{ int points = {points}; }} query Q {{ Health; }}"
        project.generate(schema, name=name)
    project.write(
        "main.c",
        """#include <stdio.h>
        #include "editor.h"
        #include "game.h"
        int main(void)
        {
            GameWorld *g = game_world_create(NULL);
            EditorWorld *e = editor_world_create(NULL);
            printf("%d ", game_health_add(g, game_entity_create(g))->points);
            printf("%d", editor_health_add(e, editor_entity_create(e))->points);
            game_world_destroy(g);
            editor_world_destroy(e);
        }
        """,
    )
    assert run_program("main.c", "game.c", "editor.c") == "100 7"
