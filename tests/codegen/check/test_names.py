"""The table of C symbols: how they are spelled, and that it knows all of them."""

import re
import shutil
from pathlib import Path

import pytest

from mortise.base.diagnostics import Diagnostics
from mortise.check import builtin, reserved
from mortise.check.checker import check
from mortise.check.names import RESERVED_CALLS, RESERVED_TYPES, STEMS, Names, snake_case
from mortise.check.transform_kinds import KINDS
from mortise.parse.loader import Loader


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
    assert known <= emitted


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


def test_no_accepted_schema_hides_a_header_that_the_runtime_includes(project):
    """The list of refused names cannot grow, since a schema of an earlier release may have any other."""
    paths = [*(project.root / "runtime").rglob("*.[ch]"), *(project.root / "codegen").rglob("*.j2")]
    text = "".join(path.read_text(encoding="utf-8") for path in paths)
    included = set(re.findall(r"# *include <([\w-]+)\.h>", text))
    assert included - reserved.SYSTEM_HEADERS == {"jansson"}


def test_every_macro_that_the_header_brings_in_is_refused_as_a_field(project):
    project.generate("world game;")
    listing = project.succeed(
        ["cc", "-std=gnu11", f"-I{project.root}/runtime/include", "-dM", "-E", "game.h"]
    )
    macros = re.findall(r"(?m)^#define (\w+)(?: |$)", listing)
    assert "NULL" in macros
    assert [name for name in macros if not reserved.why_taken(name)] == ["GAME_MASK_NONE"]


@pytest.mark.parametrize(
    ("compiler", "name"), [("gcc", "use.c"), ("clang", "use.c"), ("g++", "use.cpp"), ("clang++", "use.cpp")]
)
def test_every_name_of_the_c_library_is_refused_or_fit_for_a_function(project, compiler, name):
    if not shutil.which(compiler):
        pytest.skip(f"needs {compiler}")
    headers = "complex ctype fenv inttypes math stdarg stdio stdlib string time wchar wctype".split()
    project.write("library.c", "".join(f"#include <{header}.h>\n" for header in headers))
    known = identifiers(project.succeed([compiler, "-x", "c", "-std=gnu11", "-E", "-dD", "-P", "library.c"]))
    free = sorted(word for word in known if word.islower() and not reserved.why_taken_as_function(word))
    assert "qsort" in free
    project.generate("world game; struct S { int x; }")
    declarations = "".join(f"GameS {word}(const GameS *);\n" for word in free)
    if name.endswith(".cpp"):
        declarations = f'extern "C" {{\n{declarations}}}\n'
    project.write(name, f'#include "game.h"\n{declarations}')
    result = project.compile(name, compiler=[compiler])
    assert result.returncode == 0, result.stderr


def test_a_prefix_of_several_words(project):
    header, _ = project.generate("world my_game; enum DebugView { wireFrame } tag on_fire;")
    assert {"MyGameDebugView", "MY_GAME_DEBUG_VIEW_WIRE_FRAME", "my_game_on_fire_add"} <= identifiers(header)


def test_the_manual_lists_what_is_reserved(project):
    manual = (project.root / "docs/schema.md").read_text(encoding="utf-8")
    rows = re.findall(r"(?m)^\| (?:Calls|Types|Stems) of .*? \|(.*?)\|", manual)
    listed = [re.findall(r"\w+", row) for row in rows]
    assert listed == [RESERVED_CALLS.split(), RESERVED_TYPES.split(), list(STEMS)]


OWN_KIND = "hierarchy H; struct S { int x; } transform T : S in H"


@pytest.mark.parametrize(
    ("other", "error"),
    [
        (
            "struct S { struct GameLightIter *p; }",
            "cannot name a C type here: it is reserved for tag 'Light'",
        ),
        (f"{OWN_KIND} [compose = game_mask_join];", "it is reserved for the calls that every schema has"),
        ("enum light { a }", "is reserved for"),
    ],
)
@pytest.mark.parametrize("order", ["{} tag Light;", "tag Light; {}"])
def test_a_reserved_name_is_refused(project, order, other, error):
    (found,) = project.errors(f"world game; {order.format(other)}")
    assert error in found


@pytest.mark.parametrize(
    ("first", "second", "kept", "renamed"),
    [
        (
            "component Health { int x; }",
            "component HealthPack { int x; }",
            "GameHealthPack",
            ["GameHealthPack_"],
        ),
        ("pool Door { key<Door> k; }", "component DoorKey { key<Door> k; }", "GameDoorKey", ["GameDoorKey_"]),
        ("query Life {}", "typedef int LifeSpan;", "GameLifeSpan", ["GameLifeSpan_"]),
        ("hierarchy Scene;", "tag SceneChild;", "game_scene_child_count", ["game_scene_child_count_"]),
        ("tag Light;", "struct LightIter { int x; }", "GameLightIter", []),
        ("tag Light;", f"{OWN_KIND} [compose = game_light_has];", "game_light_has", ["game_light_has_"]),
    ],
)
def test_a_derived_name_gives_way(project, first, second, kept, renamed):
    for schema in (first + second, second + first):
        header, _ = project.generate(f"world game; {schema}")
        assert kept in identifiers(header)
        names = load("game.ecs")
        assert {symbol: item.name for symbol, item in names.renamed.items()} == dict.fromkeys(
            renamed, re.findall(r"\w+", first)[1]
        )
    project.assert_compiles()


def test_the_type_of_a_union_gives_way(project):
    header, _ = project.generate(
        "world game; enum K { a } struct OrderData { int x; }"
        "component Order { K k; union [tag = k] { OrderData a; } data; }"
    )
    assert "GameOrderData_ data;" in header
    project.assert_compiles()


def test_an_id_that_gives_way_draws_a_warning(project):
    (warning,) = project.warnings("world game; tag A; enum Id { a }")
    assert warning.startswith("1:17: the id of tag 'A' is 'GAME_ID_A_', as 'GAME_ID_A' names something else")


def test_no_declaration_can_give_a_call_under_a_stem(project):
    project.generate(everything(project))
    names = load("game.ecs")
    owners = {item for item in names.owners.values() if item.kind != "world"}
    suffixes = {*RESERVED_CALLS.split(), *(role for item in owners for role in vars(names.of(item)))}
    calls = [role for symbols in names.stems.values() for role in vars(symbols)]
    assert "save_size" in calls
    assert [call for call in calls if call.endswith(tuple(f"_{suffix}" for suffix in suffixes))] == []


@pytest.mark.parametrize("name", ["float", "unsigned", "uint8_t", "dvec4", "MrtQuat", "trs2_additive"])
def test_a_built_in_type_cannot_be_declared(project, name):
    assert project.errors(f"struct {name} {{ int x; }}") == [f"1:8: '{name}' is a built-in type"]


def test_a_later_built_in_yields_to_a_declared_name(project, monkeypatch):
    schema = """world game; include <own.h>; extern half; struct mat3 { int x; } component A { mat3 m; half h [transient]; }
        hierarchy H; transform T : mat3 in H [compose = f];"""
    today = project.generate(schema)
    monkeypatch.setitem(builtin.TYPES, "mat3", builtin.TYPES["mat4"])
    monkeypatch.setitem(builtin.TYPES, "half", builtin.FLOAT)
    monkeypatch.setitem(KINDS, "mat3", KINDS["trs3"])
    assert project.generate(schema) == today


def test_a_keyword_may_name_a_type_however_the_body_is_indented(project):
    schema = "world game; struct tag { int x; }\ncomponent A {\n tag a;\n tag b[2]; // {\n}"
    assert project.generate(schema.replace("\n ", "\n")) == project.generate(schema)
    assert project.errors("component A {\nint x;\ntag B;") == ["2:7: expected '}' to close 'A'"]
