"""Makes gdb show an entity's components wherever it prints an MrtEntity. Load it with `source`.

It reads the world and the schema's tables from memory and calls nothing, so it works on a core file too.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import gdb  # type: ignore[import-not-found, import-untyped, unused-ignore]

# Types of gdb's, which has no stubs outside of gdb.
Value = Any
Type = Any

ABI_VERSION = 2
PACKED = 2  # MRTI_PACKED, which debug information leaves out when no variable has its type.

# The search for a world runs for every handle that is printed, so it is bounded.
MAX_FRAMES = 64
MAX_MEMBER_DEPTH = 2

ESCAPES = {code: f"\\{code:03o}" for code in [*range(32), 127]} | {10: "\\n", 34: '\\"', 92: "\\\\"}


def load(address: int, kind: Type) -> Value:
    return gdb.Value(address).cast(kind.pointer()).dereference()


def read_bytes(address: int, size: int) -> bytes:
    return bytes(gdb.selected_inferior().read_memory(address, size)) if size else b""


def quote(text: str) -> str:
    return f'"{text.translate(ESCAPES)}"'


def name_of(described: Value) -> str:
    return str(described["name"].string())


def integer_at(address: int, size: int, signed: bool) -> int:
    return int(load(address, gdb.selected_inferior().architecture().integer_type(8 * size, signed)))


def selector(field: Value, role: str, holder: int) -> int:
    """A field's count or tag, which lies in the innermost struct."""
    other = field[role]
    address = holder - int(field["union_offset"]) + int(other["offset"])
    return integer_at(address, int(other["size"]), str(other["kind"]) != "MRT_KIND_UINT")


def real_at(address: int, size: int) -> str:
    kind = gdb.lookup_type({4: "float", 8: "double"}.get(size, "long double"))
    number = float(load(address, kind))
    # The fewest digits that give the value back.
    texts = (f"{number:.{digits}g}" for digits in range(6, 18))
    return next((text for text in texts if float(gdb.Value(float(text)).cast(kind)) == number), "nan")


def handle_text(what: str, index: int, generation: int) -> str:
    return f"{what} {index}:{generation}" if index or generation else "null"


class World(NamedTuple):
    name: str
    state: Value  # An MrtiWorld.

    def is_alive(self, index: int, generation: int) -> bool:
        handles = self.state["entities"]
        in_range = index < int(handles["limit"])
        return generation % 2 == 1 and in_range and int(handles["generations"][index]) == generation

    def components(self, index: int) -> Iterator[tuple[str, str]]:
        schema = self.state["schema"]
        stores = (self.state.address + 1).cast(gdb.lookup_type("struct MrtiStore").pointer())
        for position in range(int(schema["id_count"])):
            store, record = stores[position], schema["types"][position]
            if int(store["present"]["words"][index // 64]) >> index % 64 & 1:
                slot = int(store["slots"][index]) if int(store["flags"]) & PACKED else index
                show = self.elements if int(record["element"]) else self.record
                yield name_of(record), show(record, int(store["values"]) + slot * int(store["size"]))
            elif int(store["effective"]["words"][index // 64]) >> index % 64 & 1:
                yield name_of(record), "inherited"
        first = sum(int(schema[f"{kind}_count"]) for kind in ("id", "singleton", "pool"))
        for position in range(first, first + int(schema["relation_count"])):
            if text := self.links(stores[position], index):
                yield name_of(schema["types"][position]), text

    def links(self, store: Value, index: int) -> str:
        """Those from an entity. Each link takes up four nodes, and a node's lowest bit is its end."""
        links, record = store["links"], store["type"]
        count, node = (int(links["chains"][0][index][name]) for name in ("count", "first"))
        shown, parts = min(count, gdb.parameter("print elements") or count), []
        for _ in range(shown):
            link, address = (
                links["records"][node // 4],
                int(links["values"]) + node // 4 * int(record["size"]),
            )
            other = link["ends"][1 - node % 2]
            value = f" {self.record(record, address)}" if int(record["size"]) else ""
            parts.append(f"-> {handle_text('entity', int(other['index']), int(other['generation']))}{value}")
            node = int(link["nodes"][node % 2]["next"])
        return "{" + ", ".join(parts) + ("...}" if shown < count else "}") if parts else ""

    def elements(self, record: Value, address: int) -> str:
        """A list, whose value is a pointer and a count."""
        field, width = record["element"]["fields"][0], int(record["size"]) // 2
        values, count = integer_at(address, width, False), integer_at(address + width, width, False)
        lengths = [int(field["dimensions"][axis]) for axis in range(int(field["rank"]))]
        return self.array(field, [count, *lengths], values) if count else "{}"

    def events(self) -> Iterator[str]:
        """A line for each event of each queue, oldest first."""
        for position in range(int(self.state["schema"]["event_count"])):
            queue = (self.state["events"] + 1).cast(gdb.lookup_type("struct MrtiQueue").pointer())[position]
            record, length = queue["type"], 1 << int(queue["chunk_shift"])
            unfilled = (int(queue["limit"]) - int(queue["next"])) // int(queue["slot_size"])
            numbers = range(int(queue["first"]), int(queue["limit_number"]) - unfilled)
            shown = numbers[: gdb.parameter("print elements") or None]
            for number in shown:
                chunk = int(queue["directory"][number // length & int(queue["directory_mask"])])
                address = int(queue["values"]) + (chunk * length + number % length) * int(record["size"])
                yield f"{name_of(record)} {self.record(record, address)}"
            if shown != numbers:
                yield f"{name_of(record)}: {len(numbers) - len(shown)} more"

    def record(self, record: Value, address: int) -> str:
        parts = []
        for position in range(int(record["field_count"])):
            field = record["fields"][position]
            lengths = [int(field["dimensions"][axis]) for axis in range(int(field["rank"]))]
            if field["tag"] and selector(field, "tag", address) != int(field["tag_value"]):
                continue
            if field["counter"]:
                lengths[0] = max(0, min(lengths[0], selector(field, "counter", address)))
            text = self.array(field, lengths, address + int(field["offset"]))
            parts.append(text if str(record["role"]) == "MRT_ROLE_BUILTIN" else f".{name_of(field)} = {text}")
        return "{" + ", ".join(parts) + "}"

    def array(self, field: Value, lengths: list[int], address: int) -> str:
        if not lengths:
            return self.element(field, address)
        length, *inner = lengths
        if not inner and str(field["kind"]) == "MRT_KIND_CHAR":
            return quote(read_bytes(address, length).partition(b"\0")[0].decode(errors="replace"))
        stride = int(field["size"]) * math.prod(inner)
        shown = min(length, gdb.parameter("print elements") or length)
        parts = [self.array(field, inner, address + i * stride) for i in range(shown)]
        return "{" + ", ".join(parts) + ("...}" if shown < length else "}")

    def element(self, field: Value, address: int) -> str:
        kind, size = str(field["kind"]).removeprefix("MRT_KIND_"), int(field["size"])
        if kind == "STRUCT":
            return self.record(field["type"], address)
        if kind == "EXTERN":
            return "<extern>"
        if kind == "FLOAT":
            return real_at(address, size)
        if kind in ("ENTITY", "KEY"):
            what = name_of(field["type"]) if kind == "KEY" else "entity"
            return handle_text(what, integer_at(address, 4, False), integer_at(address + 4, 4, False))
        number = integer_at(address, size, kind in ("INT", "ENUM"))
        if kind == "ENUM":
            enum = field["enumeration"]
            values = (enum["values"][i] for i in range(int(enum["value_count"])))
            return next((name_of(value) for value in values if int(value["value"]) == number), str(number))
        if kind == "STRING":
            return self.string(number)
        if kind == "BOOL":
            return "true" if number else "false"
        return hex(number) if kind == "POINTER" else str(number)

    def string(self, number: int) -> str:
        table = self.state["strings"]
        if number > int(table["count"]):
            return str(number)
        return quote(
            (table["text"] + table["starts"][number - 1]).string("utf-8", "replace") if number else ""
        )


def world_at(name: str, pointer: Value) -> World | None:
    """None unless a world lies there: a variable may be null, not yet set, or left from a destroyed world."""
    try:
        state = load(int(pointer), gdb.lookup_type("struct MrtiWorld"))
        in_its_block = 0 <= int(pointer) - int(state["block"]) < int(state["block_size"])
        return World(name, state) if in_its_block and state["schema"]["abi_version"] == ABI_VERSION else None
    except gdb.error:
        return None


def worlds_in(name: str, value: Value, depth: int) -> Iterator[World]:
    """The worlds that a variable points to, by itself or through its members."""
    kind = value.type.strip_typedefs()
    is_pointer = kind.code == gdb.TYPE_CODE_PTR
    if is_pointer:
        kind = kind.target().strip_typedefs()
    if kind.code != gdb.TYPE_CODE_STRUCT:
        return
    if is_pointer and (kind.tag or "").endswith("World") and (world := world_at(name, value)):
        yield world
    elif depth < MAX_MEMBER_DEPTH:
        for member in kind.fields():
            try:
                path = f"{name}{'->' if is_pointer else '.'}{member.name}"
                yield from worlds_in(path, value[member.name], depth + 1) if member.name else ()
            except gdb.error:
                continue


def variables() -> Iterator[tuple[Any, Any]]:
    """Symbols with their frames: locals from the selected frame outwards, then the globals of their files."""
    of_files = []
    frame = gdb.selected_frame()
    for _ in range(MAX_FRAMES):
        block = gdb.block_for_pc(frame.pc()) and frame.find_sal().symtab and frame.block()
        while block:
            symbols = [(symbol, frame) for symbol in block if symbol.is_variable or symbol.is_argument]
            if block.is_static or block.is_global:
                of_files.append(symbols)
            else:
                yield from symbols
            block = block.static_block if block.function else block.superblock
        if not (frame := frame.older()):
            break
    yield from itertools.chain.from_iterable(of_files)


def nearest_world() -> World | None:
    try:
        for symbol, frame in variables():
            if world := next(worlds_in(symbol.name, symbol.value(frame), 0), None):
                return world
    except (gdb.error, RuntimeError):
        pass  # There is no stack, or the rest of it cannot be read.
    return None


class WorldCommand(gdb.Command):  # type: ignore[misc, unused-ignore]
    """Name the world in which entity handles are looked up.
    Usage: mortise-world [POINTER]
    Without an argument, go back to the nearest world among the variables."""

    def __init__(self) -> None:
        super().__init__("mortise-world", gdb.COMMAND_DATA, gdb.COMPLETE_EXPRESSION)
        self.named: tuple[str, int] | None = None

    def invoke(self, argument: str, _from_tty: bool) -> None:
        try:
            world = world_at(argument, gdb.parse_and_eval(argument)) if argument else None
        except gdb.error as error:
            raise gdb.GdbError(str(error)) from error
        if argument and not world:
            raise gdb.GdbError(f"{argument} is not a pointer to a world, or its schema was built without -g.")
        self.named = (argument, int(world.state.address)) if world else None

    def world(self) -> World | None:
        return world_at(*self.named) if self.named else nearest_world()


class EventsCommand(gdb.Command):  # type: ignore[misc, unused-ignore]
    """List the events in the queues of the world that entity handles are looked up in.
    Usage: mortise-events"""

    def __init__(self) -> None:
        super().__init__("mortise-events", gdb.COMMAND_DATA, gdb.COMPLETE_NONE)

    def invoke(self, _argument: str, _from_tty: bool) -> None:
        if not (world := COMMAND.world()):
            raise gdb.GdbError("No world found: use mortise-world.")
        gdb.write("".join(f"{line}\n" for line in world.events()) or "No events.\n")


class EntityPrinter:
    def __init__(self, handle: Value) -> None:
        self._index, self._generation = int(handle["index"]), int(handle["generation"])
        self._world = COMMAND.world() if self._index or self._generation else None

    def to_string(self) -> str:
        text = handle_text("entity", self._index, self._generation)
        if not self._world:
            return text if text == "null" else f"{text} (no world found: use mortise-world)"
        alive = self._world.is_alive(self._index, self._generation)
        return f"{'' if alive else 'dead '}{text} in {self._world.name}"

    def children(self) -> Iterator[tuple[str, str]]:
        if self._world and self._world.is_alive(self._index, self._generation):
            yield from self._world.components(self._index)


def find_printer(value: Value) -> EntityPrinter | None:
    is_handle = value.type.strip_typedefs().tag == "MrtEntity" and not value.is_optimized_out
    return EntityPrinter(value) if is_handle else None


COMMAND = WorldCommand()
EventsCommand()
gdb.pretty_printers.insert(0, find_printer)
