"""The runtime's files depend on each other one way, so a program links only the parts that it calls."""

import re

from project import ROOT, run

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


def test_each_source_calls_only_those_that_are_listed_before_it(project):
    defined, too_early = set(), {}
    for source in (ROOT / "runtime/sources.txt").read_text().split():
        listing = run("nm", "-g", project.build / "runtime/libmortise.a.p" / f"{source.replace('/', '_')}.o")
        symbols = re.findall(r"(\w) _?(mrt\w+)", listing)
        defined |= {name for kind, name in symbols if kind != "U"}
        too_early |= {name: source for _, name in symbols if name not in defined}
    assert "mrti_world_create" in defined
    assert too_early == {}
