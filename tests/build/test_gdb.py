"""The installed pretty-printer, in a live program and on its core file."""

import re

import pytest
from project import run

SCHEMA = """
world shop;
enum Mood { calm, angry = -3 }
struct Slot { entity owner; key<Mesh> mesh; int8_t counts[2][2]; }
component Body [direct] { vec3 position = {0.1, 100, -2}; double mass = 1e-9; bool solid = true; }
component Bag { Slot slots[2]; string name; char code[4]; Mood mood = angry; uint64_t id; }
component Order {
    union [tag = mood] { char calm[4] [text]; int8_t angry[3] [count = some]; } as;
    union [tag = mood] { double calm; };
    Mood mood = angry;
    int some = 2, below;
    char none[2] [count = below];
    int all[2] [count = above];
    uint8_t above;
}
list Marks : int16_t;
list Spares : Slot;
list Nothing : vec2;
component Unused { int value; }
tag Frozen;
pool Mesh { int value; }
event Sale { int price; }
event Bell;
relation Owes [symmetric] { int amount; }
hierarchy Scene;
transform Pose : trs2 in Scene;
tag Hidden [inherited = Scene];
"""

PROGRAM = r"""
#include "shop.h"
#include <stdio.h>

static struct { ShopWorld *world; } app;
static MrtEntity hero, ghost, nobody, stage;

static void stop(void) {}

static void with_local(ShopWorld *side)
{
    shop_frozen_add(side, shop_entity_create(side));
    stop();
}

int main(void)
{
    app.world = shop_world_create(&(MrtWorldDesc){.capacity = 100, .string_bytes = 1000});
    hero = shop_entity_create(app.world);
    ghost = shop_entity_create(app.world);
    shop_bag_add(app.world, ghost);
    shop_body_add(app.world, hero);
    shop_order_set(app.world, hero, (ShopOrder){.as.angry = {1, 2, 3}, .mood = SHOP_MOOD_ANGRY, .some = 2,
                                                .below = -1, .none = "a", .above = 200});
    shop_pose_add(app.world, hero);
    shop_marks_set(app.world, hero, (int16_t[]){3, -4}, 2);
    shop_spares_resize(app.world, hero, 1);
    shop_nothing_add(app.world, hero);
    shop_frozen_add(app.world, hero);
    ShopBag *bag = shop_bag_add(app.world, hero);
    bag->slots[1] = (ShopSlot){ghost, shop_mesh_insert(app.world, (ShopMesh){1}), {{1, -2}, {3, 4}}};
    bag->name = shop_string_intern(app.world, "a \"b\"\n");
    bag->id = UINT64_MAX;
    memcpy(bag->code, "full", 4);
    shop_entity_destroy(app.world, ghost);
    stage = shop_entity_create(app.world);
    shop_scene_set_parent(app.world, hero, stage);
    shop_hidden_add(app.world, stage);
    shop_owes_set(app.world, shop_entity_create(app.world), stage, (ShopOwes){3});
    shop_owes_set(app.world, stage, stage, (ShopOwes){4});

    for (int price = 0; price < 18; price++)
        shop_sale_send(app.world, (ShopSale){price});
    shop_sale_drop(app.world, 15);
    shop_bell_send(app.world);

    char text[1000];
    shop_entity_dump(app.world, hero, text, sizeof text);
    fputs(text, stdout);
    stop();
    with_local(shop_world_create(&(MrtWorldDesc){.capacity = 100, .string_bytes = 1000}));
    return !mrt_is_null(nobody);
}
"""


@pytest.fixture(scope="module")
def program(project, tmp_path_factory):
    folder = tmp_path_factory.mktemp("gdb")
    (folder / "shop.ecs").write_text(SCHEMA)
    (folder / "main.c").write_text(PROGRAM)
    project.mortise("generate", folder / "shop.ecs", "-o", folder)
    project.compile("-g", folder / "main.c", folder / "shop.c", "-o", folder / "shop")
    return folder / "shop"


@pytest.fixture(scope="module")
def hero(program):
    """What the printer should show, made from the runtime's own dump."""
    _, *lines = run(program).splitlines()
    parts = [line.strip().partition(" ") for line in lines]
    assert [name for name, _, _ in parts] == [
        "Body",
        "Bag",
        "Order",
        "Marks",
        "Spares",
        "Nothing",
        "Frozen",
        "Pose",
        "Hidden",
    ]
    assert parts[2][2].startswith("{.as = {.angry = {1, 2}}, .mood = angry")
    return (
        "entity 0:1 in app.world = {" + ", ".join(f"{name} = {text or '{}'}" for name, _, text in parts) + "}"
    )


def debug(project, files, *commands):
    """Gives the values that gdb printed, and all its output."""
    commands = [f"source {project.prefix}/share/mortise/mortise_gdb.py", *commands]
    options = [word for command in commands for word in ("-ex", command)]
    output = run("gdb", "-batch", "-nx", *options, *files, DEBUGINFOD_URLS="")
    assert "Python Exception" not in output, output
    return re.findall(r"^\$\d+ = (.*)", output, re.MULTILINE), output


def test_a_handle_shows_its_components_live_and_in_a_core_file(project, program, hero):
    core = program.with_name("core")
    prints = ["print hero", "print ghost", "print nobody"]
    expected = [hero, "dead entity 1:1 in app.world", "null"]
    assert debug(project, [program], "break stop", "run", f"gcore {core}", *prints)[0] == expected
    assert debug(project, [program, core], *prints)[0] == expected


def test_the_nearest_world_serves_unless_one_is_named(project, program, hero):
    commands = ["break stop", "run", "continue", "print hero", "mortise-world app.world", "print hero"]
    values, output = debug(
        project, [program], *commands, "mortise-world &hero", "mortise-world", "print hero"
    )
    nearest = "entity 0:1 in side = {Frozen = {}}"
    assert values == [nearest, hero, nearest]
    assert "&hero is not a pointer to a world" in output


def test_a_handle_without_a_world_is_still_shown(project, program):
    values, _ = debug(project, [program], "break main", "run", "set var hero.generation = 1", "print hero")
    assert values == ["entity 0:1 (no world found: use mortise-world)"]


def test_links_are_shown(project, program):
    _, output = debug(project, [program], "break stop", "run", "print stage")
    assert "Owes = {-> entity 2:1 {.amount = 3}, -> entity 1:3 {.amount = 4}}" in output


def test_events_are_listed(project, program):
    _, output = debug(project, [program], "break stop", "run", "set print elements 2", "mortise-events")
    assert "Sale {.price = 15}\nSale {.price = 16}\nSale: 1 more\nBell {}\n" in output
