"""The runtime's files depend on each other one way, so a program links only the parts that it calls."""

import functools
import re

import pytest
from project import ROOT, run

RUNTIME = ROOT / "runtime"
LISTS = ["sources.txt", "extras/sources.txt", "json/sources.txt"]
CORE_FOLDERS = ["base", "handles", "strings", "store", "entity", "query", "world"]

# One symbol from each object file of saving and loading.
SAVING = {"mrti_world_save", "mrti_write_state", "mrti_file_replace", "mrti_walk", "mrti_scalar_bits"}
LOADING = {"mrti_world_load", "mrti_load_fail", "mrti_read_description", "mrti_read_state", "mrti_convert"}

PROGRAM = """
#include "game.h"

int main(void)
{
    GameWorld *w = game_world_create(NULL);
    MrtStatus status = CALL;
    game_world_destroy(w);
    return (int)status;
}
"""


def test_a_program_that_never_saves_links_none_of_the_saving(project, tmp_path):
    project.mortise("generate", ROOT / "schema/game.ecs", "-o", tmp_path)
    project.compile("-c", tmp_path / "game.c", "-o", tmp_path / "game.o")
    (tmp_path / "main.c").write_text(PROGRAM)

    def linked(call):
        project.compile(f"-DCALL={call}", tmp_path / "main.c", tmp_path / "game.o", "-o", tmp_path / "main")
        return {word.lstrip("_") for word in run("nm", tmp_path / "main").split()} & (SAVING | LOADING)

    assert linked("game_world_clear(w)") == set()
    assert linked('game_world_save(w, "slot.sav")') == SAVING
    assert linked('game_world_load(w, "slot.sav")') >= LOADING
    assert "mrti_world_adopt" not in run("nm", tmp_path / "main")
    assert linked("!game_world_from(game_world_base(w))") == set()


ONE_COMPONENT = "world game; component Health { int points; }"
EVERY_CALL = """
#include "game.h"

int main(void)
{
    GameWorld *w = game_world_create(NULL);
    MrtEntity e = game_entity_clone(w, w, game_entity_create(w));
    game_entity_set(w, e, GAME_ID_HEALTH, game_health_add(w, e));
    game_entity_dump(w, e, NULL, 0);
    return game_world_save(w, "a") + game_world_load(w, "a") + game_world_copy(w, w) +
           game_world_differs(w, w, NULL) + !game_world_validate(w);
}
"""


def listed(*listings):
    return [source for listing in listings for source in (RUNTIME / listing).read_text().split()]


@functools.cache
def symbols_in(folder):
    """By the name of each object file."""
    symbols = {path.name: [] for path in folder.glob("*.o")}
    listing = run("nm", "-g", "-A", *folder.glob("*.o"))
    for file, kind, name in re.findall(r"([^/]+\.o):[\w ]* (\w) _?(mrt\w+)", listing):
        symbols[file].append((kind, name))
    return symbols


def symbols_of(project, source):
    """Pairs of nm's letter and a name."""
    library = "libmortise-json.a.p" if source in listed(LISTS[-1]) else "libmortise.a.p"
    return symbols_in(project.build / "runtime" / library)[f"{source.replace('/', '_')}.o"]


@pytest.mark.parametrize(
    ("declarations", "folders"),
    [
        ("", set()),
        ("component Lamp [hooks] { int watts; }", {"hook"}),
        ("component Lamp { int id [unique]; }", {"chain", "index"}),
        ("relation Likes;", {"chain", "relation"}),
        ("event Ping;", {"event"}),
        ("tag On [group = Power]; tag Off [group = Power];", {"group"}),
        ("hierarchy Tree;", {"hierarchy"}),
        ("hierarchy Tree; tag Off [excluded, tracked, inherited = Tree];", {"hierarchy", "tag"}),
        ("hierarchy Tree; transform Pose : trs2 in Tree;", {"hierarchy", "maths", "transform"}),
    ],
)
def test_a_feature_is_linked_only_if_the_schema_declares_it(project, tmp_path, declarations, folders):
    (tmp_path / "game.ecs").write_text(ONE_COMPONENT + declarations)
    (tmp_path / "main.c").write_text(EVERY_CALL)
    project.mortise("generate", tmp_path / "game.ecs", "-o", tmp_path)
    project.compile(tmp_path / "main.c", tmp_path / "game.c", "-o", tmp_path / "main")
    names = {word.lstrip("_") for word in run("nm", tmp_path / "main").split()}
    linked = {
        source.split("/")[0]
        for source in listed(*LISTS[:2])
        if any(kind != "U" and name in names for kind, name in symbols_of(project, source))
    }
    assert linked - {*CORE_FOLDERS, "extras"} == folders


def test_a_program_of_one_component_is_under_48_kib(project, tmp_path):
    (tmp_path / "game.ecs").write_text(ONE_COMPONENT)
    (tmp_path / "main.c").write_text(PROGRAM.replace("CALL", "!game_health_add(w, game_entity_create(w))"))
    project.mortise("generate", tmp_path / "game.ecs", "-o", tmp_path)
    # It must link from the core's folders alone. They are built as the static library of a release build is.
    core = [RUNTIME / source for source in listed(LISTS[0]) if source.split("/")[0] in CORE_FOLDERS]
    options = ["-O3", "-fPIC", "-fvisibility=hidden", f"-I{RUNTIME}", f"-I{RUNTIME / 'include'}"]
    objects = [tmp_path / f"{number}.o" for number in range(len(core))]
    for source, output in zip(core, objects):
        run("cc", *options, "-c", source, "-o", output)
    run("ar", "rcs", tmp_path / "core.a", *objects)
    run(
        "cc", *options, *(tmp_path / name for name in ("main.c", "game.c", "core.a")), "-o", tmp_path / "main"
    )
    code = run("size", tmp_path / "main").splitlines()[1].split()[0]
    assert int(code) < 48 * 1024


def test_every_source_is_listed_once():
    assert sorted(listed(*LISTS)) == sorted(p.relative_to(RUNTIME).as_posix() for p in RUNTIME.rglob("*.c"))


def test_each_source_calls_only_those_that_are_listed_before_it(project):
    defined, too_early = set(), {}
    for source in (
        listed(*LISTS) if (project.build / "runtime/libmortise-json.a").exists() else listed(*LISTS[:2])
    ):
        symbols = symbols_of(project, source)
        defined |= {name for kind, name in symbols if kind != "U"}
        too_early |= {name: source for _, name in symbols if name not in defined}
    assert "mrti_world_create" in defined
    assert too_early == {}


def test_each_file_includes_only_its_own_layer_and_earlier_ones():
    lists = {source: listing for listing in LISTS for source in listed(listing)}

    def layer(file):
        """A folder within one list. A header goes with its source, or else with the first of its folder."""
        folder = file.rpartition("/")[0]
        source = file[:-1] + "c"
        if source not in lists:
            source = next(other for other in lists if other.startswith(f"{folder}/"))
        return lists[source], source.rpartition("/")[0]

    layers = list(dict.fromkeys(map(layer, lists)))
    upward = [
        (file, included)
        for path in RUNTIME.rglob("*.[ch]")
        if not (file := path.relative_to(RUNTIME).as_posix()).startswith("include/")
        for included in re.findall(r'#include "(?!mortise/)([^"]+)"', path.read_text(encoding="utf-8"))
        if layers.index(layer(included)) > layers.index(layer(file))
    ]
    assert [folder for _, folder in layers[: len(CORE_FOLDERS)]] == CORE_FOLDERS
    assert upward == []
