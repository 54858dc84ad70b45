"""Orders records as C needs them, and bounds how large and how deep they are."""

from __future__ import annotations

import math
from collections.abc import Iterator
from itertools import takewhile

from .. import model
from ..base import limits
from ..base.diagnostics import Diagnostics
from . import builtin


def _needed(type_: model.Type, *, by_value: bool) -> Iterator[model.Record]:
    """The records that C needs as complete types before it accepts this type."""
    type_ = model.unqualified(type_)
    if isinstance(type_, model.Record) and by_value:
        yield type_
    elif isinstance(type_, model.Array):
        yield from _needed(type_.element, by_value=True)
    elif isinstance(type_, model.Pointer):
        yield from _needed(type_.target, by_value=False)
    elif isinstance(type_, model.Function):
        for part in (type_.result, *type_.parameters):
            yield from _needed(part, by_value=False)
    elif not isinstance(type_, model.NAMED_TYPES):
        model.unhandled(type_)


def _dependencies(record: model.Record) -> Iterator[tuple[model.Field, model.Record]]:
    return ((field, needed) for field in record.fields for needed in _needed(field.type, by_value=True))


def order_records(records: list[model.Record], diagnostics: Diagnostics) -> list[model.Record]:
    """Puts each record after those it needs. One that is in a cycle, or needs one, is left out."""
    extents: dict[model.Record, tuple[int, int] | None] = {}
    for root in records:
        path = {} if root in extents else {root: _dependencies(root)}
        while path:
            record = next(reversed(path))
            step = next(path[record], None)
            if step is None:
                path.popitem()  # Unlike `del`, it leaves no gap for every later `reversed` to step over.
                extents[record] = _measure(record, extents, diagnostics)
                continue
            field, needed = step
            if needed in path:
                _report_cycle(field, needed, reversed(path), diagnostics)
            elif needed not in extents:
                path[needed] = _dependencies(needed)
    return [record for record, extent in extents.items() if extent]


def _report_cycle(
    field: model.Field, needed: model.Record, holders: Iterator[model.Record], diagnostics: Diagnostics
) -> None:
    """`holders` yields the field's record, then each record that contains the one before."""
    cycle = [record.name for record in (*takewhile(lambda holder: holder is not needed, holders), needed)][
        ::-1
    ]
    shown = cycle if len(cycle) <= 8 else [*cycle[:4], "...", *cycle[-3:]]
    message = f"'{needed.name}' would contain itself ({' -> '.join([*shown, needed.name])})"
    diagnostics.error(field.span, message, "use an entity, a key, or a pointer, which is not saved")
    if len(cycle) > limits.NESTING:  # past a limit too, so the run ends here
        diagnostics.stop_on_errors()


def _measure(
    record: model.Record, extents: dict[model.Record, tuple[int, int] | None], diagnostics: Diagnostics
) -> tuple[int, int] | None:
    """How many values a record holds and how deeply, or None if it leads to a cycle."""
    if not all(extents.get(needed) for _, needed in _dependencies(record)):
        return None

    def extent(type_: model.Type) -> tuple[int, int]:
        element, lengths = model.flatten(type_)
        element = model.unqualified(element)
        values, depth = (isinstance(element, model.Record) and extents[element]) or (1, 0)
        values *= len(element.default) if isinstance(element, model.Vector) else 1
        return values * math.prod(lengths), depth + len(lengths)

    total = deepest = 0
    for field in record.fields:
        values, depth = extent(field.type)
        total += values
        deepest = max(deepest, depth + 1)
        if max(total, *(extent(array)[0] for array in _arrays(field.type)), 0) > limits.VALUES_PER_TYPE:
            message = (
                f"'{field.name}' takes '{record.name}' past the limit of {limits.VALUES_PER_TYPE:,} values"
            )
            raise diagnostics.fatal(
                field.span, message, "keep large data behind a pointer, which is not saved"
            )
        if deepest > limits.NESTING:
            message = f"'{field.name}' nests types deeper than the limit of {limits.NESTING} levels"
            raise diagnostics.fatal(field.span, message)
    # Alignment pads a small type, and an array of it could otherwise take gigabytes.
    record.value_count = max(total, record.attributes.number("align") // builtin.LARGEST_SCALAR_BYTES)
    return record.value_count, deepest


def _arrays(type_: model.Type) -> Iterator[model.Array]:
    """Every array in a type. C bounds the size of those behind pointers too."""
    return (part for part in model.parts(type_) if isinstance(part, model.Array))
