"""Reads the handles of the entities or of a pool, and the slots of a packed store."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Sequence

from .cursor import Cursor, require
from .description import Description
from .tree import Handle, Members, OrderedMembers, Struct, Table, Word

_BLOCK = 1024
_WORD = 64
_MOST_MASKS = 255
_COMMON = 16  # the count of spawns at which a mask's count stops
_HIGHEST_FLOOR = 1 << 28
_RUN = 1 << 31


def _region_size(index: int) -> int:
    return min(_BLOCK, _WORD << (index // 2048).bit_length())


class Handles:
    """`tree` has all that decides which handle comes next, apart from which are alive."""

    def __init__(self, cursor: Cursor, format_: int, description: Description, kind: str) -> None:
        masks = Table()
        for position in cursor.array():
            require(kind == "entity" and position < _MOST_MASKS, "there are too many spawn masks")
            types = Members.fromkeys(description.names_of(cursor))
            spawns = cursor.number(1) if format_ > 1 else _COMMON
            require(spawns <= _COMMON, "a spawn mask's count is too high")
            masks[position + 1] = Struct(types=types, spawns=spawns)
        floor = cursor.number() if format_ > 1 else 0
        require(floor % 2 == 0 and floor <= _HIGHEST_FLOOR, "the floor of the generations is impossible")

        self.alive: dict[int, Handle] = {}
        regions, free, blocks = Table(), Table(), cursor.array()
        for first in (_BLOCK * block for block in blocks):
            positions = cursor.take(_BLOCK // _WORD) if format_ > 1 else cursor.take(1) * (_BLOCK // _WORD)
            require(max(positions) <= len(masks), "a region has an unknown spawn mask")
            for offset in range(0, _BLOCK, _region_size(first)):
                if positions[offset // _WORD]:
                    regions[first + offset] = positions[offset // _WORD]
            length = cursor.number()
            require(length <= _BLOCK, "a block has too many generations")
            for index, generation in enumerate(cursor.numbers(length), first):
                if generation % 2:
                    self.alive[index] = Handle(kind, index, generation)
                elif generation != floor:
                    free[index] = generation
        self.tree = Table(blocks=len(blocks), floor=floor, free_generations=free)
        if kind == "entity":
            self.tree.update(masks=masks, region_masks=regions)

    def at(self, index: int) -> Handle:
        require(index in self.alive, "it names an entity or a key that is not alive")
        return self.alive[index]

    def members(self, indexes: Iterable[int]) -> Members:
        return Members((self.at(index), None) for index in indexes)

    def in_order(self, indexes: Iterable[int]) -> OrderedMembers:
        handles = [self.at(index) for index in indexes]
        result = OrderedMembers((handle, None) for handle in handles)
        require(len(result) == len(handles), "an entity is listed twice")
        return result


def read_slots(cursor: Cursor, format_: int, owners: Sequence[Handle]) -> Table:
    """Returns what lies in each slot of the dense array: an owner, or a hole that is kept for an index."""
    owner_at = {owner.number: owner for owner in owners}
    if format_ > 1:
        runs, holes = cursor.flag(), cursor.indexes()
        require(owner_at.keys().isdisjoint(holes), "a hole has a value")
        indexes = sorted([*owner_at, *holes])
        slots = _slots_by_word(cursor, indexes)
    else:
        runs, slots = False, [*cursor.numbers(len(owners) + cursor.number())]
        vacant = (index for index in itertools.count() if index not in owner_at)
        indexes = [*owner_at, *itertools.islice(vacant, len(slots) - len(owners))]
    index_in = dict(zip(slots, indexes))
    require(len(index_in) == len(slots) == max(slots, default=-1) + 1, "a slot is repeated or left out")
    dense = (index_in[slot] for slot in range(len(slots)))
    order = OrderedMembers((owner_at.get(index) or Word(f"hole {index}"), None) for index in dense)
    return Table(runs=runs, order=order)


def _slots_by_word(cursor: Cursor, indexes: Sequence[int]) -> list[int]:
    slots: list[int] = []
    for _, group in itertools.groupby(indexes, lambda index: index // _WORD):
        word, first = [*group], cursor.number()
        if first & _RUN:
            slots += [first - _RUN + index - word[0] for index in word]
        else:
            slots += [first, *cursor.numbers(len(word) - 1)]
    return slots
