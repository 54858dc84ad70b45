"""<mortise/mortise.hpp>: it serves every loop and handle, costs nothing, and is absent unless included."""

import re
import shutil
from pathlib import Path

import pytest

HPP = "#include <mortise/mortise.hpp>\n"
GAME, MENU, SHOP = (f'#include "{name}.h"\n' for name in ("game", "menu", "shop"))
WARNINGS = [f"-W{name}" for name in ("shadow", "conversion", "undef", "old-style-cast")]
NEXT = re.compile(r"\bbool (\w+)\((\w+) \*(?:it|span)\);")

# Each loop as its first call, the call that advances it, and its body.
LOOPS = [
    ("game_placed_begin(w)", "game_placed_next", "sum += it.pos->x++"),
    ("game_warmed_begin(w, 7)", "game_warmed_next", "sum += it.heat->degrees"),
    ("game_placed_spans(w)", "game_placed_next_span", "sum += it.pos[it.count - 1].x"),
    ("game_query_begin(w, GAME_MASK(0), GAME_MASK(1))", "game_query_next", "sum += it.entity.index"),
    ("game_scene_children(w, e)", "game_scene_next_child", "sum += it.entity.index"),
    ("game_scene_walk(w, e)", "game_scene_next_in_walk", "sum += it.depth"),
    ("game_mesh_begin(w)", "game_mesh_next", "sum += it.value->size"),
    ("game_likes_from(w, e)", "game_likes_next", "sum += it.value->amount"),
    ("game_cell_begin_by_tile(w, 7)", "game_cell_next", "sum += it.entity.index"),
    ("game_hit_begin(w)", "game_hit_next", "sum += it.value->amount"),
    ("mrt_query_begin(game_world_base(w), nullptr)", "mrt_query_next", "sum += it.entity.index"),
    ("mrt_pool_begin(game_world_base(w), 0)", "mrt_iter_next", "sum += it.entity.index"),
]


def needs(compiler):
    if not shutil.which(compiler):
        pytest.skip(f"needs {compiler}")
    return [compiler]


def inside_extern_c(text):
    return f'extern "C" {{\n{text}}}\n'


@pytest.fixture
def game(project):
    """The project, with the schemas that loops.cpp uses."""
    folder = project.root / "tests/codegen/schemas"
    shutil.copy(folder / "loops.cpp", ".")
    project.generate((folder / "loops.ecs").read_text(encoding="utf-8"))
    project.generate("world menu; pool Font { int size; }", name="menu")
    project.generate("world shop; pool Item { int size; }", name="shop")
    return project


def test_every_loop_visits_what_it_should_and_handles_compare(game, run_program):
    game.write("includes.h", GAME + MENU + SHOP + HPP)
    game.succeed([*needs("g++"), f"-I{game.root / 'runtime/include'}", "-c", "loops.cpp"])
    assert run_program("loops.o", "game.c", "-lstdc++") == ""


@pytest.mark.parametrize("compiler", ["g++", "clang++"])
@pytest.mark.parametrize(
    ("standard", "includes"),
    [
        pytest.param(11, GAME + MENU + HPP + SHOP + HPP + GAME, id="11-between"),
        pytest.param(14, HPP + GAME + MENU + SHOP, id="14-first"),
        pytest.param(17, inside_extern_c(HPP + GAME + MENU + SHOP), id="17-first-in-extern-c"),
        pytest.param(20, inside_extern_c(GAME + MENU + SHOP + HPP), id="20-last-in-extern-c"),
    ],
)
def test_any_standard_and_order_of_headers_compiles(game, compiler, standard, includes):
    game.write("includes.h", includes)
    result = game.compile("loops.cpp", f"-std=c++{standard}", *WARNINGS, compiler=needs(compiler))
    assert result.returncode == 0, result.stderr


def test_a_generated_header_may_be_precompiled_without_it(game):
    include = f"-I{game.root / 'runtime/include'}"
    game.succeed([*needs("clang++"), "-std=c++17", include, "-xc++-header", "game.h", "-o", "game.pch"])
    game.write("use.cpp", HPP + "static_assert(GameMeshKey{} == GameMeshKey{});\n")
    result = game.compile("use.cpp", "-include-pch", "game.pch", compiler=["clang++"])
    assert result.returncode == 0, result.stderr


def test_the_written_runtime_has_it(project):
    project.generate("world game;", "--with-runtime")
    project.write("use.cpp", GAME + HPP + "static_assert(MrtEntity{} == MRT_NULL);\n")
    project.succeed([*needs("g++"), "-std=c++17", "-I.", "-fsyntax-only", "use.cpp"])


def test_no_loop_is_left_out(game):
    public = [Path("game.h"), *(game.root / "runtime/include/mortise").glob("*.h*")]
    text = "".join(path.read_text(encoding="utf-8") for path in public)
    loops = {(type_, call) for call, type_ in NEXT.findall(text)}
    assert len(loops) > len(LOOPS)
    assert loops - set(re.findall(r"MRTI_CPP_\w+\((?:\w+, )?(\w+), (\w+)\)", text)) == set()


def test_without_the_header_a_program_may_define_all_of_it_itself(game):
    own = """
bool operator==(const Handle &, const Handle &);
bool operator!=(Handle, Handle);
template <> struct std::hash<Handle> { size_t operator()(Handle) const; };
"""
    text = "".join(own.replace("Handle", handle) for handle in ("MrtEntity", "GameMeshKey"))
    game.write("own.cpp", f"{GAME}#include <typeindex>\n{text}int begin, end, mrt;\n")
    result = game.compile("own.cpp")
    assert result.returncode == 0, result.stderr


@pytest.mark.parametrize("compiler", ["g++", "clang++"])
def test_a_mistake_does_not_compile(game, compiler):
    mistakes = [
        "(void)(e == GameMeshKey{});",
        "(void)(GameSoundKey{} != GameMeshKey{});",
        "for (auto &it : e) (void)it;",
        "for (GameSceneWalk it : game_scene_walk(nullptr, e)) game_scene_skip_subtree(&it);",
        "for (MrtQuery it : mrt_query_begin(nullptr, nullptr)) mrt_query_skip(&it, 1);",
    ]
    lines = [f"void mistake{i}(MrtEntity e) {{ (void)e; {text} }}\n" for i, text in enumerate(mistakes)]
    game.write("wrong.cpp", f"{GAME}{HPP}#line 1\n{''.join(lines)}")
    errors = game.compile("wrong.cpp", compiler=needs(compiler)).stderr
    assert set(re.findall(r"wrong.cpp:(\d+):\d+: error", errors)) == set("12345")


@pytest.mark.parametrize("compiler", ["g++", "clang++"])
def test_range_for_takes_no_more_instructions_than_the_c_loop(game, compiler):
    def instructions(head):
        functions = [
            f'extern "C" long loop{i}(GameWorld *w, MrtEntity e)\n'
            f"{{ long sum = 0; for ({head.format(first=first, step=step)}) {body}; return sum; }}\n"
            for i, (first, step, body) in enumerate(LOOPS)
        ]
        game.write("cost.cpp", GAME + HPP + "".join(functions))
        include = f"-I{game.root / 'runtime/include'}"
        assembly = game.succeed([*needs(compiler), "-O2", include, "-S", "-o-", "cost.cpp"])
        bodies = re.findall(r"(?ms)^loop\d+:.*?\.cfi_endproc", assembly)
        assert len(bodies) == len(LOOPS)
        return [len(re.findall(r"(?m)^\t[a-z]", body)) for body in bodies]

    plain, ranged = instructions("auto it = {first}; {step}(&it);"), instructions("auto &it : {first}")
    assert [(loop[0], c, cpp) for loop, c, cpp in zip(LOOPS, plain, ranged) if cpp > c] == []
