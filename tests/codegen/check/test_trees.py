"""What `hierarchy` and `transform` generate, and what they refuse."""

import re

import pytest

KINDS = "the kind is a struct of the schema, or trs2, trs2_additive, trs3, trs3d, affine2 or affine3"
FORM = "write it as in 'transform T : trs3 in Scene;'"

# Each follows a line "world game; hierarchy Scene; struct Own { int x; }".
REFUSED = {
    "hierarchy H [loops = reprot];": ["2:22: 'loops' is refuse or report; did you mean 'report'?"],
    "hierarchy H [on_destroy];": ["2:14: 'on_destroy' needs a name, as in [on_destroy = orphan]"],
    "hierarchy H [direct];": [
        "2:14: 'direct' does not apply here; this hierarchy takes on_destroy, loops or was"
    ],
    "query Q { Scene; }": [
        "2:11: hierarchy 'Scene' does not belong to entities; a query takes components, tags and transforms"
    ],
    "tag A [inherited = Scen];": ["2:20: unknown hierarchy 'Scen'; did you mean 'Scene'?"],
    "tag A [inherited = Own];": ["2:20: a tag is inherited through a hierarchy, not struct 'Own'"],
    "tag A [inherited];": ["2:8: 'inherited' needs a name, as in [inherited = Scene]"],
    "tag A [tracked];": [
        "2:8: only an [excluded] tag can be tracked; "
        "it marks an entity's values as changed when queries stop skipping the entity"
    ],
    "transform T;": [f"2:12: expected ':', found ';'; {FORM}"],
    "transform T : trs3;": [f"2:19: expected 'in' and a hierarchy, found ';'; {FORM}"],
    "transform T : trs3 in Scen;": ["2:23: unknown hierarchy 'Scen'; did you mean 'Scene'?"],
    "transform T : trs3 in Bones;": ["2:23: unknown hierarchy 'Bones'; add 'hierarchy Bones;'"],
    "transform T : trs3 in Own;": ["2:23: a transform follows a hierarchy, not struct 'Own'"],
    "transform T : afine3 in Scene;": ["2:15: unknown kind of transform 'afine3'; did you mean 'affine3'?"],
    "transform T : mat4 in Scene;": [f"2:15: unknown kind of transform 'mat4'; {KINDS}"],
    "transform T : C in Scene; component C { int x; }": [
        f"2:15: component 'C' cannot be a transform's kind; {KINDS}"
    ],
    "transform T : trs3 in Scene [compose = f, invert = g];": [
        "2:30: 'compose' is for a struct of your own: 'trs3' is built in",
        "2:43: 'invert' is for a struct of your own: 'trs3' is built in",
    ],
    "transform T : Own in Scene [invert = g];": [
        "2:11: transform 'T' does not say how to compose; name your C function, as in [compose = combine]"
    ],
    "transform T : Own in Scene [compose = 1];": ["2:39: 'compose' needs a name, as in [compose = combine]"],
    "transform T : Own in Scene [compose = new];": [
        "2:39: your function cannot be named 'new': it is a keyword in C++"
    ],
    "transform T : Own in Scene [compose = pow];": [
        "2:39: your function cannot be named 'pow': it is a name of the standard library"
    ],
    "transform T : Own in Scene [compose = GameOwn];": [
        "2:39: your function cannot be named 'GameOwn': it is generated for struct 'Own'"
    ],
    "transform T : Own in Scene [compose = f, invert = f];": [
        "2:51: 'f' already names a function of another type"
    ],
    "struct trs3 { int x; }": ["2:8: 'trs3' is a built-in type"],
}


@pytest.mark.parametrize("schema", REFUSED)
def test_refused(project, schema):
    assert (
        project.errors(f"world game; hierarchy Scene; struct Own {{ int x; }}\n{schema}") == REFUSED[schema]
    )


@pytest.fixture
def output(project):
    return project.generate(b"world game;" + (project.root / "tests/codegen/schemas/trees.ecs").read_bytes())


def calls(text, stem):
    return set(re.findall(rf"\bgame_{stem}_(\w+)", text))


def test_only_the_calls_that_need_an_inverse_are_absent_without_one(output):
    for text in output:
        assert calls(text, "route") - calls(text, "detour") == {"set_world", "reparent", "unpin"}


def test_only_doubles_get_a_matrix_relative_to_the_camera(output):
    header, _ = output
    assert calls(header, "orbit") ^ calls(header, "pose") == {"relative_matrix"}


def test_only_a_hierarchy_that_reports_loops_has_suspended_links(output):
    header, _ = output
    assert calls(header, "chain_of_command") ^ calls(header, "scene") == {"suspended_parent"}


def test_a_query_gives_const_world_values(output):
    body = re.search(r"(?s)struct GamePlaced \{\n(.*?)\}", output[0])[1]
    assert re.findall(r"    (.*?\*.*?);", body) == [
        "const MrtTrs2 *flat",
        "const MrtTrs2 *widget",
        "const MrtTrs3 *pose",
        "const MrtTrs3d *orbit",
        "const MrtAffine3 *bone",
        "const GameOffset *route",
        "GameBadge *badge",
    ]


@pytest.mark.usefixtures("output")
def test_every_kind_links_and_composes(project, run_program):
    project.write(
        "main.c",
        """#include <stdio.h>
        #include "game.h"
        GameOffset parent(const GameOffset *a, const GameOffset *b) { return (GameOffset){a->along * b->along, b->road}; }
        GameOffset world(const GameOffset *a) { return (GameOffset){1 / a->along, a->road}; }
        #define SHOW(name, ...) \\
            game_##name##_add(w, top); game_##name##_add(w, e); \\
            game_##name##_set_local_position(w, top, __VA_ARGS__); game_##name##_set_local_position(w, e, __VA_ARGS__); \\
            printf("%g ", game_##name##_world_position(w, e).x)
        int main(void)
        {
            GameWorld *w = game_world_create(NULL);
            MrtEntity top = game_entity_create(w), e = game_entity_create(w);
            game_scene_set_parent(w, e, top);
            game_chain_of_command_set_parent(w, e, top);
            SHOW(flat, (MrtVec2){1, 0});
            SHOW(widget, (MrtVec2){2, 0});
            SHOW(pose, (MrtVec3){3, 0, 0});
            SHOW(orbit, (MrtDVec3){4, 0, 0});
            SHOW(skewed, (MrtVec2){5, 0});
            SHOW(bone, (MrtVec3){6, 0, 0});
            game_route_add(w, top);
            game_route_add(w, e);
            game_route_set_local(w, top, (GameOffset){.along = 4});
            game_route_set_world(w, e, (GameOffset){.along = 28});
            printf("%g", game_route_local(w, e).along);
            game_world_destroy(w);
        }
        """,
    )
    assert run_program("main.c", "game.c") == "2 4 6 8 10 12 7"
