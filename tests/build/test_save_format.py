"""Reads saves of both formats by docs/save-format.md alone, sharing nothing with the runtime."""

import itertools
import struct

import pytest
from project import ROOT, run

KEPT = ROOT / "tests/c/saves/format1.sav"
COMPONENT, TAG, TRANSFORM, SINGLETON, POOL = range(5)
RELATION = 8
EVENT = 9
BOOL, CHAR, SIGNED, UNSIGNED, FLOATING, ENUM, ENTITY, STRING, KEY, STRUCT = range(10)
TEXT, COUNTED, FIRST_MEMBER, LATER_MEMBER = 16, 32, 64, 128


KEYS = [0x6A09E667F3BCC909, 0xBB67AE8584CAA73B, 0x3C6EF372FE94F82B, 0xA54FF53A5F1D36F1]


def digest(data):
    def mix(a, b):
        return ((a * b >> 64 ^ a * b) + a + b) % 2**64

    lanes = KEYS[::-1]
    for words in struct.iter_unpack("<8Q", data + bytes(64 - len(data) % 64)):
        lanes = [mix(words[2 * i] ^ KEYS[i], words[2 * i + 1] ^ lanes[i]) for i in range(4)]
    result = len(data)
    for i in range(4):
        result = mix(lanes[i], result ^ KEYS[i])
    return result


def format1_digest(data):
    result = 0
    for (word,) in struct.iter_unpack("<Q", data + bytes(-len(data) % 8)):
        result = ((result ^ word) * 0x9E3779B97F4A7C15 + 1) % 2**64
        result ^= result >> 32
    return result


class Save:
    def __init__(self, data):
        self.data, self.at = data, 0
        self.header = self.take(8), self.u32(), self.integer(8)
        self.format = self.header[1]
        self.types = self.array(self.type)
        self.forests = {}
        self.holders = {}
        self.events = {}
        self.links = {}
        if self.format == 1:
            self.read_format1_state()
        else:
            self.read_sections()
        self.checksum = self.integer(8)

    def read_format1_state(self):
        hierarchies = self.array(self.text)
        for tag, name in [
            ("STRS", ""),
            ("ENTS", ""),
            ("VALS", ""),
            *(("TREE", name) for name in hierarchies),
        ]:
            self.read_body(tag, name)

    def read_sections(self):
        self.hashed = b""
        while self.at < len(self.data) - 8:
            tag, name, size = self.take(4), self.text(), self.integer(8)
            end = self.at + size
            self.hashed += tag + name.encode() + b"\0" + self.data[self.at : end]
            if size:
                self.read_body(tag.decode(), name)
            assert self.at == end

    def read_body(self, tag, name):
        if tag == "STRS":
            self.strings = ["", *self.array(self.text)]
        elif tag == "ENTS":
            self.entities = self.handles()
            self.deferred = self.set()
        elif tag == "LIST":
            (type_,) = (each for each in self.types if each["name"] == name)
            self.contents[name] = {at: self.array(lambda: self.value(type_)["value"]) for at in self.set()}
        elif tag == "VALS":
            self.contents = {type_["name"]: self.contents_of(type_) for type_ in self.types}
        elif tag == "KEYS":
            self.holders[name] = dict(self.array(lambda: (self.text(), [*self.list()])))
        elif tag == "LINK":
            (type_,) = (type_ for type_ in self.types if (type_["name"], type_["role"]) == (name, RELATION))
            self.links[name] = (
                self.integer(1),
                self.array(lambda: (self.u32(), self.u32(), self.value(type_))),
            )
        elif tag == "SENT":
            (type_,) = (type_ for type_ in self.types if (type_["name"], type_["role"]) == (name, EVENT))
            self.events[name] = self.array(lambda: self.value(type_))
        else:
            assert tag == "TREE"
            self.forests[name] = self.forest()

    def take(self, size):
        self.at += size
        return self.data[self.at - size : self.at]

    def integer(self, size, signed=False):
        return int.from_bytes(self.take(size), "little", signed=signed)

    def u32(self):
        return self.integer(4)

    def text(self):
        return self.take(self.data.index(0, self.at) + 1 - self.at)[:-1].decode()

    def array(self, read):
        return [read() for _ in range(self.u32())]

    def list(self):
        """Yields the u32 that starts each item, of which the caller reads the rest."""
        return iter(self.u32, 0xFFFFFFFF)

    def set(self):
        words = [(number, self.integer(8)) for number in self.list()]
        return [64 * number + bit for number, word in words for bit in range(64) if word >> bit & 1]

    def type(self):
        name, role, packed = self.text(), self.integer(1), self.integer(1)
        return {"name": name, "role": role, "packed": packed, "fields": self.array(self.field)}

    def field(self):
        field = {"name": self.text(), "kind": self.integer(1), "size": self.integer(1)}
        field["flags"], field["size"] = field["size"] & 0xF0, field["size"] & 0x0F
        field["lengths"] = [self.u32() for _ in range(self.integer(1))]
        if field["kind"] in (KEY, STRUCT):
            field["type"] = self.u32()
        if field["kind"] == ENUM:
            values = self.array(lambda: (self.text(), self.integer(4, signed=True)))
            field["names"] = {number: name for name, number in values}
        return field

    def value(self, type_):
        value, fields = {}, type_["fields"]
        for at, field in enumerate(fields):
            if field["flags"] & FIRST_MEMBER:
                if live := self.u32():
                    value |= self.live_part(fields[at + live - 1])
            elif not field["flags"] & LATER_MEMBER:
                value |= self.live_part(field)
        return value

    def live_part(self, field):
        lengths = [self.u32(), *field["lengths"][1:]] if field["flags"] & COUNTED else field["lengths"]
        return {field["name"]: self.elements(field, lengths)}

    def elements(self, field, lengths):
        kind, size = field["kind"], field["size"]
        if field["flags"] & TEXT and len(lengths) == 1:
            return self.text()
        if lengths:
            return [self.elements(field, lengths[1:]) for _ in range(lengths[0])]
        if kind == STRUCT:
            return self.value(self.types[field["type"]])
        if kind in (ENTITY, KEY):
            return self.u32(), self.u32()
        if kind == FLOATING:
            return struct.unpack("<f" if size == 4 else "<d", self.take(size))[0]
        number = self.integer(size, signed=kind in (SIGNED, ENUM))
        if kind == ENUM:
            return field["names"][number]
        return self.strings[number] if kind == STRING else number

    def handles(self):
        """Each block's mask and generations. No block of these files has two masks."""
        masks = [[], *self.array(self.mask)]
        if self.format > 1:
            assert self.u32() == 0  # The floor.
        return self.array(lambda: self.block(masks))

    def mask(self):
        names = [self.types[number]["name"] for number in self.list()]
        if self.format > 1:
            assert self.integer(1) == 16  # Every mask of format 1 is common.
        return names

    def block(self, masks):
        (position,) = set(self.take(16 if self.format > 1 else 1))
        return masks[position], self.array(self.u32)

    def contents_of(self, type_):
        if type_["role"] > POOL:
            return None
        if type_["role"] == SINGLETON:
            return self.value(type_)
        store = {"keys": self.handles()} if type_["role"] == POOL else {}
        owners = self.set()
        if type_["role"] == TRANSFORM:
            store["pinned"] = self.set()
        if type_["packed"] and self.format > 1:
            store |= self.slots(owners)
        elif type_["packed"]:
            holes = self.u32()
            store["slots"] = [self.u32() for _ in owners]
            store["holes"] = [self.u32() for _ in range(holes)]
        return {**store, "values": {index: self.value(type_) for index in owners}}

    def slots(self, owners):
        assert self.integer(1) in (0, 1)
        reserved, slots = self.set(), {}
        for _, word in itertools.groupby(sorted(owners + reserved), lambda index: index // 64):
            first, *rest = word
            number = self.u32()
            slots[first] = number % 2**31
            slots |= {index: slots[first] + index - first if number >> 31 else self.u32() for index in rest}
        return {"slots": [slots[index] for index in owners], "holes": [slots[index] for index in reserved]}

    def forest(self):
        families = {parent: [*self.list()] for parent in self.list()}
        return families, {child: self.u32() for child in self.list()}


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
    world_hash = int(run(folder / "main", KEPT, folder / "again.sav"))
    return (folder / "again.sav").read_bytes(), world_hash


@pytest.fixture(scope="module", params=[1, 2])
def save(request, saved_again):
    result = Save(KEPT.read_bytes() if request.param == 1 else saved_again[0])
    assert result.format == request.param
    return result


def test_the_envelope(save):
    assert save.header == (b"MORTISE\x1a", save.format, len(save.data))
    assert save.at == len(save.data)
    assert save.checksum == (format1_digest if save.format == 1 else digest)(save.data[:-8])


def test_the_hash_is_the_digest_of_the_sections(saved_again):
    assert digest(Save(saved_again[0]).hashed) == saved_again[1]


def test_handles_and_slots(save):
    assert save.entities == [([], [1, 1, 1, 1, 1, 0xFFFFFFFE, 2]), (["Body", "Frozen"], [1, 1])]
    assert save.deferred == [1024]
    assert save.contents["Frozen"] == {"values": {1024: {}, 1025: {}}}
    assert (save.contents["Bag"]["slots"], save.contents["Bag"]["holes"]) == ([4, 2, 0], [3, 1])
    mesh = {"keys": [([], [2, 1])], "slots": [1], "holes": [0], "values": {1: {"path": "café.obj"}}}
    assert save.contents["Mesh"] == mesh


def test_values(save):
    integers = [1, ord("q"), -128, -300, -70000, -(2**63), 200, 60000, 4 * 10**9, 2**64 - 1, -5, 6]
    assert [*save.contents["Numbers"]["values"][0].values()] == [*integers, pytest.approx(0.1), -0.1, 2.5]
    assert save.contents["Bag"]["values"][0] == {
        "slots": [{"count": 1, "label": "", "mood": "calm"}, {"count": 9, "label": "arrows", "mood": "lost"}],
        "grid": [[0, 0, 0], [0, 0, -12]],
        "title": [*b"loot\0\0\0\0"],
        "owner": (2, 1),
        "mesh": (1, 1),
        "name": "bag",
    }
    assert save.contents["Sound"]["values"] == {1: {"id": 11, "mesh": (1, 1)}}
    assert save.contents["View"]["centre"] == {"x": 1.5, "y": -2.5}


def test_trees_and_transforms(save):
    assert save.forests == {"Scene": ({0: [2, 1]}, {}), "Follows": ({4: [3]}, {4: 3})}
    assert save.contents["Pose"]["pinned"] == [2]
    icon = {"position": {"x": 3, "y": 4}, "degrees": 90, "scale": {"x": 2, "y": 2}}
    assert save.contents["Icon"] == {"pinned": [], "values": {3: icon}}


def save_made_by(project, folder, schema, program):
    """Builds and runs a program that saves to the path in its argument, and reads that save."""
    project.mortise("generate", schema, "-o", folder)
    (folder / "main.c").write_text(program)
    project.compile(folder / "main.c", folder / f"{schema.stem}.c", "-o", folder / "main")
    run(folder / "main", folder / "made.sav")
    return Save((folder / "made.sav").read_bytes())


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
    contents = save_made_by(
        project, tmp_path, ROOT / "tests/c/extras/fields/live.ecs", SAVE_LIVE_PARTS
    ).contents
    bag, order, plan = (contents[name]["values"][0] for name in ("Bag", "Order", "Plan"))
    assert [*bag.values()] == [[7], [""], 1, "hi", ["whole", "b"], 2, [], -1, [*b"xy"]]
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
    holders = save_made_by(project, tmp_path, ROOT / "tests/c/index/keyed.ecs", SAVE_KEYS).holders
    assert holders["Cell"] == {"tile": [3, 1, 4, 0]} and holders["Account"] == {"team": []}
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
    events = save_made_by(project, tmp_path, ROOT / "tests/c/event/later.ecs", SAVE_EVENTS).events
    assert events == {"Ping": [{"volume": 1}, {"volume": 2}], "Spark": [{}]}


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
    (tmp_path / "main.c").write_text(SAVE_LISTS)
    project.mortise("generate", tmp_path / "game.ecs", "-o", tmp_path)
    project.compile(tmp_path / "main.c", tmp_path / "game.c", "-o", tmp_path / "main")
    run(tmp_path / "main", tmp_path / "game.sav")
    contents = Save((tmp_path / "game.sav").read_bytes()).contents
    assert (contents["Names"], contents["None"]) == ({0: [], 1: ["Ada"]}, None)
    assert contents["Path"] == {1: [{"x": 1, "y": 2}, {"x": 3, "y": 4}]}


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
    links = save_made_by(project, tmp_path, ROOT / "tests/c/relation/later.ecs", SAVE_LINKS).links
    assert links == {"Ally": (0, [(1, 0, {"since": 5}), (0, 0, {"since": 0})]), "Knows": (1, [(0, 1, {})])}
