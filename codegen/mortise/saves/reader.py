"""Reads a save into a tree that holds all of its state. docs/desyncs.md describes the tree."""

from __future__ import annotations

import sys
from typing import BinaryIO, NamedTuple

from .cursor import Cursor, SaveError, decode, escape, require
from .description import Description, Role, Type
from .envelope import digest, read_contents
from .handles import Handles, read_slots
from .tree import Handle, Link, Links, Members, OrderedMembers, Struct, Table, Word
from .values import read_encoded

_CORE_TAGS = ("STRS", "ENTS", "VALS")
_ON_ENTITIES = (Role.COMPONENT, Role.TAG, Role.TRANSFORM, Role.LIST)


class Save(NamedTuple):
    format: int
    hash: int | None  # A save of format 1 does not determine the bytes that are hashed today.
    world: Table
    schema: Table


def read_save(file: BinaryIO) -> Save:
    """Raises SaveError, or what reading the file raises."""
    format_, contents = read_contents(file)
    cursor = Cursor(contents)
    reader = _Reader(format_, Description(cursor, format_))
    world_hash = None
    if format_ == 1:
        reader.read_format1(cursor)
    else:
        world_hash = reader.read_sections(cursor)
    return Save(format_, world_hash, reader.world(), reader.schema)


class _Reader:
    _handles: Handles  # of the entities

    def __init__(self, format_: int, description: Description) -> None:
        self._format = format_
        self._description = description
        self.schema = description.tree()
        self._strings = [""]
        self._on_entities = {type_.name for type_ in description.types if type_.role in _ON_ENTITIES}
        self._entities: dict[Handle, Table] = {}
        self._singletons, self._pools, self._keys = Table(), Table(), Table()
        self._relations, self._events = Table(), Table()
        self._pinned, self._slots, self._holders, self._tree_order = Table(), Table(), Table(), Table()
        self._destroy_later = Members()
        for type_ in description.types:  # They have no body if they are empty.
            if type_.role is Role.RELATION:
                self._relations[type_.name] = Links()
            elif type_.role is Role.EVENT:
                self._events[type_.name] = read_encoded(Cursor(b""), type_, self._strings, 0)

    def world(self) -> Table:
        """Values come first, because a difference in one often explains those in the rest."""
        by_type = self._singletons, self._pools, self._relations, self._events
        for table in (*by_type, self._pinned, self._slots, self._keys):
            table.declared = set(table)
        return Table(
            entities=Table(self._entities.items()),
            singletons=self._singletons,
            pools=self._pools,
            relations=self._relations,
            events=self._events,
            pinned=self._pinned,
            destroy_later=self._destroy_later,
            holders=self._holders,
            strings=OrderedMembers((text, None) for text in self._strings[1:]),
            handles=self._handles.tree,
            keys=self._keys,
            slots=self._slots,
            tree_order=self._tree_order,
        )

    def read_format1(self, cursor: Cursor) -> None:
        hierarchies = [cursor.name() for _ in cursor.array()]
        for tag in _CORE_TAGS:
            _BODIES[tag](self, cursor, "")
        for name in hierarchies:
            self._declare_hierarchy(name)
            self._read_forest(cursor, name)
        require(not cursor.left, "there is more after its last hierarchy")

    def read_sections(self, cursor: Cursor) -> int:
        """Returns the world's hash."""
        bodies: dict[tuple[str, str], bytes] = {}
        hashed = []
        while cursor.left:
            start = cursor.at
            key = escape(decode(cursor.take(4))), cursor.name()
            require(key not in bodies, "a section is repeated")
            hashed.append(cursor.data[start : cursor.at])
            bodies[key] = cursor.take(cursor.number(8))
            hashed.append(bodies[key])
        for tag in _CORE_TAGS:  # The others need these, wherever they are in the file.
            require((tag, "") in bodies, f"it has no {tag} section")
            self._read_body(tag, "", bodies.pop((tag, "")))
        for (tag, name), body in bodies.items():
            if tag == "TREE":
                self._declare_hierarchy(name)
            if body and (tag not in _BODIES or tag in _CORE_TAGS):
                raise SaveError(f"it has a kind of section that this release cannot read: {tag}")
            if body:
                self._read_body(tag, name, body)
        return digest(b"".join(hashed))

    def _read_body(self, tag: str, name: str, body: bytes) -> None:
        cursor = Cursor(body)
        _BODIES[tag](self, cursor, name)
        require(not cursor.left, f"a {tag} section is longer than its contents")

    def _type(self, name: str, role: Role) -> Type:
        type_ = self._description.by_name.get(name)
        require(type_ and type_.role is role, f"a section is for the unknown {role.name.lower()} '{name}'")
        return self._description.by_name[name]

    def _read_strings(self, cursor: Cursor, _name: str) -> None:
        # Interning lets equal texts of two saves be compared in one step, however long they are.
        self._strings += [sys.intern(decode(cursor.text())) for _ in cursor.array()]
        require(all(self._strings[1:]), "the string table has an empty text")

    def _read_entities(self, cursor: Cursor, _name: str) -> None:
        self._handles = Handles(cursor, self._format, self._description, "entity")
        self._destroy_later = self._handles.members(cursor.indexes())
        for handle in self._handles.alive.values():
            self._entities[handle] = Table()
            self._entities[handle].declared = self._on_entities

    def _read_values(self, cursor: Cursor, _name: str) -> None:
        for type_ in self._description.types:
            if type_.role is Role.SINGLETON:
                self._singletons[type_.name] = read_encoded(cursor, type_, self._strings)
            elif type_.role is Role.POOL:
                keys = Handles(cursor, self._format, self._description, "key")
                values = self._read_store(cursor, type_, keys)
                require(len(values) == len(keys.alive), "a pool has a key with no value")
                self._keys[type_.name], self._pools[type_.name] = keys.tree, Table(values.items())
            elif type_.role < Role.SINGLETON:
                for owner, value in self._read_store(cursor, type_, self._handles).items():
                    self._entities[owner][type_.name] = value

    def _read_store(self, cursor: Cursor, type_: Type, handles: Handles) -> dict[Handle, object]:
        owners = [handles.at(index) for index in cursor.indexes()]
        if type_.role is Role.TRANSFORM:
            pinned = self._pinned[type_.name] = handles.members(cursor.indexes())
            require(pinned.keys() <= set(owners), "a pinned entity has no transform")
        if type_.packed:
            self._slots[type_.name] = read_slots(cursor, self._format, owners)
        return {owner: read_encoded(cursor, type_, self._strings) for owner in owners}

    def _declare_hierarchy(self, name: str) -> None:
        require(name not in self.schema, "a hierarchy's name is taken")
        self.schema[name] = Table(role=Word("hierarchy"))
        self._on_entities.add(name)

    def _read_forest(self, cursor: Cursor, name: str) -> None:
        handles = self._handles
        families: dict[int, list[int]] = {}
        for parent in cursor.items():
            families.setdefault(parent, []).extend(cursor.items())
        parents = {child: parent for parent, children in families.items() for child in children}
        require(len(parents) == sum(map(len, families.values())), "a child has two parents")
        reached = [parent for parent in families if parent not in parents]
        roots = len(reached)
        for index in reached:  # It grows as it is read.
            reached += families.get(index, ())
        require(len(reached) == roots + len(parents), "a hierarchy has a cycle")

        places: dict[int, Struct] = {child: Struct(parent=handles.at(parents[child])) for child in parents}
        for child in cursor.items():
            require(child not in places, "a suspended link is not that of a root")
            places[child] = Struct(requested_parent=handles.at(cursor.number()))
        for parent, children in families.items():
            places.setdefault(parent, Struct())["children"] = handles.in_order(children)
        for index, place in places.items():
            self._entities[handles.at(index)][name] = place

    def _read_tree_order(self, cursor: Cursor, name: str) -> None:
        self._tree_order[name] = Members.fromkeys(self._description.names_of(cursor))

    def _read_lists(self, cursor: Cursor, name: str) -> None:
        type_ = self._type(name, Role.LIST)
        for index in cursor.indexes():
            elements = read_encoded(cursor, type_, self._strings, cursor.number())
            self._entities[self._handles.at(index)][name] = elements

    def _read_holders(self, cursor: Cursor, name: str) -> None:
        fields = ((cursor.name(), self._handles.in_order(cursor.items())) for _ in cursor.array())
        self._holders[name] = Table(fields)

    def _read_links(self, cursor: Cursor, name: str) -> None:
        type_, symmetric = self._type(name, Role.RELATION), cursor.flag()
        links = self._relations[name] = Links()
        for _ in cursor.array():
            link = Link(self._handles.at(cursor.number()), self._handles.at(cursor.number()), symmetric)
            require(link not in links, "a link is repeated")
            links[link] = read_encoded(cursor, type_, self._strings)

    def _read_events(self, cursor: Cursor, name: str) -> None:
        self._events[name] = read_encoded(
            cursor, self._type(name, Role.EVENT), self._strings, cursor.number()
        )


_BODIES = {
    "STRS": _Reader._read_strings,
    "ENTS": _Reader._read_entities,
    "VALS": _Reader._read_values,
    "TREE": _Reader._read_forest,
    "ORDR": _Reader._read_tree_order,
    "LIST": _Reader._read_lists,
    "KEYS": _Reader._read_holders,
    "LINK": _Reader._read_links,
    "SENT": _Reader._read_events,
}
