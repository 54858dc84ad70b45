"""The table of C symbols: how they are spelled, and that it knows all of them."""

import re
from pathlib import Path

import pytest

from mortise import reserved
from mortise.check import check
from mortise.diagnostics import Diagnostics
from mortise.loader import Loader
from mortise.names import Names, snake_case


def identifiers(code):
    return set(re.findall(r"\b[A-Za-z_]\w*", re.sub(r'(?s)//[^\n]*|/\*.*?\*/|"(?:[^"\\]|\\.)*"', "", code)))


def everything(project):
    folder = project.root / "tests/codegen/schemas"
    return (folder / "pasted.ecs").read_bytes() + (folder / "trees.ecs").read_bytes()


def load(path):
    diagnostics = Diagnostics()
    loader = Loader([], diagnostics)
    return Names(check(loader.load(Path(path)), loader.sources[0], diagnostics), diagnostics)


@pytest.mark.parametrize(
    "pair",
    """DebugView:debug_view AABB:aabb Mesh2D:mesh2d Mesh2DData:mesh2d_data Vec3Data:vec3_data UI2D:ui2d
    HTTPServer:http_server NPCs:npcs PlayerID:player_id on_fire:on_fire ON_FIRE:on_fire onFire:on_fire""".split(),
)
def test_snake_case(pair):
    name, expected = pair.split(":")
    assert snake_case(name) == expected


def test_the_table_holds_exactly_the_symbols_of_the_output(project):
    schema = everything(project)
    emitted = {name for name in identifiers("".join(project.generate(schema))) if "game" in name.lower()}
    known = set(load("game.ecs").owners)
    of_vectors = {name for name in emitted if re.fullmatch(r"mrti_game_\w+_(initial|members)", name)}
    assert emitted - of_vectors <= known
    # An enum that no field uses needs no description.
    assert known - emitted == {"mrti_game_slot_enum", "mrti_game_slot_values"}


def test_no_prefix_can_make_an_internal_symbol_of_the_runtime(project):
    project.generate(everything(project))
    symbols = [
        name for name in [*load("game.ecs").owners, "mrti_initial", "mrti_members"] if "mrti_" in name.lower()
    ]
    roles = "|".join({name.rsplit("_")[-1] for name in symbols})
    headers = (project.root / "runtime/include").rglob("*.h")
    taken = identifiers("".join(path.read_text(encoding="utf-8") for path in headers))
    assert "mrti_query_terms" in taken
    assert [name for name in taken if re.fullmatch(rf"mrti_\w+_\w+_({roles})|MRTI_\w+_({roles})", name)] == []


def test_every_macro_that_the_header_brings_in_is_refused_as_a_field(project):
    project.generate("world game;")
    listing = project.succeed(
        ["cc", "-std=gnu11", f"-I{project.root}/runtime/include", "-dM", "-E", "game.h"]
    )
    macros = re.findall(r"(?m)^#define (\w+)(?: |$)", listing)
    assert "NULL" in macros
    assert [name for name in macros if not reserved.why_taken(name)] == ["GAME_MASK_NONE"]


def test_a_prefix_of_several_words(project):
    header, _ = project.generate("world my_game; enum DebugView { wireFrame } tag on_fire;")
    assert {"MyGameDebugView", "MY_GAME_DEBUG_VIEW_WIRE_FRAME", "my_game_on_fire_add"} <= identifiers(header)
