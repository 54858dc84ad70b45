"""Checks what the runtime writes with `mortise dump`, which reads by docs/save-format.md alone."""

import json

import pytest
from project import ROOT, run

KEPT = ROOT / "tests/c/saves/format1.sav"

SAVE_AGAIN = """
#include <stdio.h>

#include "format1.h"

KeptTint combine_tints(const KeptTint *parent, const KeptTint *child)
{
    return (KeptTint){parent->opacity * child->opacity};
}

int main(int argc, char **argv)
{
    KeptWorld *w = kept_world_create(NULL);
    int failed = argc != 3 || kept_world_load(w, argv[1]) || kept_world_save(w, argv[2]);
    printf("%llu", (unsigned long long)kept_world_hash(w));
    kept_world_destroy(w);
    return failed;
}
"""


@pytest.fixture(scope="module")
def saved_again(project, tmp_path_factory):
    """The kept file as today's runtime saves it, and its world's hash."""
    folder = tmp_path_factory.mktemp("saved_again")
    project.mortise("generate", KEPT.with_suffix(".ecs"), "-o", folder)
    (folder / "main.c").write_text(SAVE_AGAIN)
    project.compile(folder / "main.c", folder / "format1.c", "-o", folder / "main")
    return folder / "again.sav", int(run(folder / "main", KEPT, folder / "again.sav"))


def dumped(project, path):
    return json.loads(project.mortise("dump", "--json", path))


@pytest.fixture(scope="module", params=[1, 2])
def save(request, project, saved_again):
    result = dumped(project, KEPT if request.param == 1 else saved_again[0])
    assert result["format"] == request.param
    return result


def test_the_hash_is_the_digest_of_the_sections(project, saved_again):
    assert int(dumped(project, saved_again[0])["hash"], 16) == saved_again[1]


def test_the_two_formats_hold_the_same_world(project, saved_again):
    assert project.mortise("diff", KEPT, saved_again[0]) == ""


def test_handles_and_slots(save):
    assert [*save["entities"]] == ["0:1", "1:1", "2:1", "3:1", "4:1", "1024:1", "1025:1"]
    assert save["handles"] == {
        "blocks": 2,
        "floor": 0,
        "free_generations": {"5": 0xFFFFFFFE, "6": 2},
        "masks": {"1": {"types": ["Body", "Frozen"], "spawns": 16}},
        "region_masks": {str(start): 1 for start in range(1024, 2048, 64)},
    }
    assert save["destroy_later"] == ["1024:1"]
    assert [handle for handle, types in save["entities"].items() if "Frozen" in types] == ["1024:1", "1025:1"]
    assert save["slots"]["Bag"] == {"runs": False, "order": ["4:1", "hole 3", "2:1", "hole 1", "0:1"]}
    assert save["pools"] == {"Mesh": {"1:1": {"path": "café.obj"}}}
    assert save["keys"] == {"Mesh": {"blocks": 1, "floor": 0, "free_generations": {"0": 2}}}
    assert save["slots"]["Mesh"]["order"] == ["hole 0", "1:1"]


def test_values(save):
    signed, unsigned = [-128, -300, -70000, str(-(2**63))], [200, 60000, 4 * 10**9, str(2**64 - 1)]
    numbers = [True, ord("q"), *signed, *unsigned, -5, 6, 0.1, -0.1, 2.5]
    assert [*save["entities"]["0:1"]["Numbers"].values()] == numbers
    assert save["entities"]["0:1"]["Bag"] == {
        "slots": [{"count": 1, "label": "", "mood": "calm"}, {"count": 9, "label": "arrows", "mood": "lost"}],
        "grid": [[0, 0, 0], [0, 0, -12]],
        "title": "loot",
        "owner": "2:1",
        "mesh": "1:1",
        "name": "bag",
    }
    assert save["entities"]["1:1"]["Sound"] == {"id": 11, "mesh": "1:1"}
    assert save["singletons"]["View"]["centre"] == {"x": 1.5, "y": -2.5}


def test_trees_and_transforms(save):
    entities = save["entities"]
    scene = [entities[handle]["Scene"] for handle in ("0:1", "1:1", "2:1")]
    assert scene == [{"children": ["2:1", "1:1"]}, {"parent": "0:1"}, {"parent": "0:1"}]
    assert entities["4:1"]["Follows"] == {"requested_parent": "3:1", "children": ["3:1"]}
    assert save["pinned"] == {"Pose": ["2:1"], "Icon": [], "Fade": []}
    assert entities["3:1"]["Icon"] == {"position": {"x": 3, "y": 4}, "degrees": 90, "scale": {"x": 2, "y": 2}}


def save_made_by(project, folder, schema, program):
    """Builds and runs a program that saves to the path in its argument, and reads that save."""
    project.mortise("generate", schema, "-o", folder)
    (folder / "main.c").write_text(program)
    project.compile(folder / "main.c", folder / f"{schema.stem}.c", "-o", folder / "main")
    run(folder / "main", folder / "made.sav")
    return dumped(project, folder / "made.sav")


SAVE_LIVE_PARTS = """
#include "live.h"

int main(int argc, char **argv)
{
    LiveWorld *w = live_world_create(NULL);
    MrtEntity e = live_entity_create(w);
    live_bag_set(w, e, (LiveBag){.items = {7, 8}, .used = 1, .owner = "hi\\0tail", .rows = -1,
                                 .notes = {{'w', 'h', 'o', 'l', 'e'}, "b", "dead"}, .note_count = 2,
                                 .bytes = "xyz"});
    live_order_set(w, e, (LiveOrder){.kind = LIVE_KIND_CAST, .spell = LIVE_SPELL_FIRE, .as.cast.fire = 2});
    live_plan_set(w, e, (LivePlan){.steps = {live_step_default()}, .length = 1});
    int failed = argc != 2 || live_world_save(w, argv[1]);
    live_world_destroy(w);
    return failed;
}
"""


def test_only_live_parts_are_in_a_save(project, tmp_path):
    save = save_made_by(project, tmp_path, ROOT / "tests/c/extras/fields/live.ecs", SAVE_LIVE_PARTS)
    bag, order, plan = (save["entities"]["0:1"][name] for name in ("Bag", "Order", "Plan"))
    assert [*bag.values()] == [[7], [""], 1, "hi", ["whole", "b"], 2, [], -1, "xy"]
    assert order == {"kind": "cast", "spell": "fire", "stops": 0, "as": {"cast": {"fire": 2}}}
    assert plan == {
        "steps": [{"move": {"x": 1, "y": 2}, "kind": "move"}],
        "length": 1,
        "last": {"kind": "idle"},
    }


SAVE_KEYS = """
#include "keyed.h"

int main(int argc, char **argv)
{
    KeyedWorld *w = keyed_world_create(NULL);
    MrtEntity e[5];
    for (int i = 0; i < 5; i++)
        e[i] = keyed_entity_create(w);
    const int order[] = {4, 3, 0, 2, 1}, tiles[] = {7, 8, 7, 9, 8};
    for (int i = 0; i < 5; i++)
        keyed_cell_set(w, e[order[i]], (KeyedCell){.tile = tiles[i]});
    int failed = argc != 2 || keyed_world_save(w, argv[1]);
    keyed_world_destroy(w);
    return failed;
}
"""


def test_the_order_of_holders(project, tmp_path):
    holders = save_made_by(project, tmp_path, ROOT / "tests/c/index/keyed.ecs", SAVE_KEYS)["holders"]
    assert holders["Cell"] == {"tile": ["3:1", "1:1", "4:1", "0:1"]} and holders["Account"] == {"team": []}
    assert "NetId" not in holders


SAVE_EVENTS = """
#include "later.h"

int main(int argc, char **argv)
{
    LaterWorld *w = later_world_create(NULL);
    int failed = later_ping_send(w, (LaterPing){1}) || later_ping_send(w, (LaterPing){2}) ||
                 later_spark_send(w) || later_chat_send(w, later_chat_default()) || argc != 2 ||
                 later_world_save(w, argv[1]);
    later_world_destroy(w);
    return failed;
}
"""


def test_events(project, tmp_path):
    events = save_made_by(project, tmp_path, ROOT / "tests/c/event/later.ecs", SAVE_EVENTS)["events"]
    assert events == {"Blow": [], "Ping": [{"volume": 1}, {"volume": 2}], "Spark": 1}


SAVE_LISTS = """
#include "game.h"

int main(int argc, char **argv)
{
    GameWorld *w = game_world_create(NULL);
    game_names_add(w, game_entity_create(w));
    MrtEntity e = game_entity_create(w);
    game_names_push(w, e, game_string_intern(w, "Ada"));
    game_path_set(w, e, (MrtVec2[]){{1, 2}, {3, 4}}, 2);
    int failed = argc != 2 || game_world_save(w, argv[1]);
    game_world_destroy(w);
    return failed;
}
"""


def test_each_list_has_a_section(project, tmp_path):
    schema = "world game; tag Lost; list Names : string; list Path : vec2; list None : int;"
    (tmp_path / "game.ecs").write_text(schema)
    entities = save_made_by(project, tmp_path, tmp_path / "game.ecs", SAVE_LISTS)["entities"]
    path = [{"x": 1, "y": 2}, {"x": 3, "y": 4}]
    assert entities == {"0:1": {"Names": []}, "1:1": {"Names": ["Ada"], "Path": path}}


SAVE_LINKS = """
#include "later.h"

int main(int argc, char **argv)
{
    LaterWorld *w = later_world_create(NULL);
    MrtEntity a = later_entity_create(w), b = later_entity_create(w);
    int failed = !later_ally_set(w, b, a, (LaterAlly){5}) || later_ally_link(w, a, a) ||
                 later_knows_link(w, a, b) || argc != 2 || later_world_save(w, argv[1]);
    later_world_destroy(w);
    return failed;
}
"""


def test_links(project, tmp_path):
    links = save_made_by(project, tmp_path, ROOT / "tests/c/relation/later.ecs", SAVE_LINKS)["relations"]
    assert links["Ally"] == [
        {"from": "1:1", "to": "0:1", "symmetric": False, "value": {"since": 5}},
        {"from": "0:1", "to": "0:1", "symmetric": False, "value": {"since": 0}},
    ]
    assert links["Knows"] == [{"from": "0:1", "to": "1:1", "symmetric": True, "value": {}}]
