"""Evaluates enums, constants and typedefs. They may use one another, in any order of declaration."""

from __future__ import annotations

import graphlib
from collections.abc import Iterator, Mapping

from .. import model
from ..base.diagnostics import Diagnostics, SchemaError
from ..parse import syntax
from . import builtin, constants
from .attributes import check_attributes
from .field_types import TypeResolver, built_in_layout
from .literals import Number
from .scalars import Scalars, is_text

_ENUM_RANGE = (builtin.INT.lowest, builtin.INT.highest)
_UNSIGNED = builtin.TYPES["unsigned int"]
_WIDE = (builtin.TYPES["int64_t"], builtin.TYPES["uint64_t"])


class DefinitionChecker:
    def __init__(
        self,
        written: Mapping[model.Item, syntax.Declaration],
        types: TypeResolver,
        scope: constants.Scope,
        diagnostics: Diagnostics,
    ):
        self._written = {
            item: each for item, each in written.items() if item.kind in ("enum", "const", "typedef")
        }
        self._by_name = {item.name: item for item in self._written}
        self._enums_with: dict[str, list[model.Item]] = {}
        for item, each in self._written.items():
            for value in each.enumerators:
                self._enums_with.setdefault(value.name.text, []).append(item)
        self._types = types
        self._scope = scope
        self._scalars = Scalars(scope)
        self._diagnostics = diagnostics

    def check(self) -> None:
        self._scope.constants.update(dict.fromkeys(i.name for i in self._written if i.kind == "const"))
        for item in self._in_order():
            written = self._written[item]
            with self._diagnostics.recover():
                if isinstance(item, model.Enum):
                    self._fill_enum(item, written)
                elif isinstance(item, model.Constant):
                    self._fill_constant(item, written)
                elif isinstance(item, model.Alias):
                    self._types.fill_alias(item, written)
                else:
                    model.unhandled(item)

    def _in_order(self) -> list[model.Item]:
        """Each after those that it uses. What a cycle holds up comes last, and draws no further error."""
        sorter: graphlib.TopologicalSorter[model.Item] = graphlib.TopologicalSorter()
        for item in self._written:
            sorter.add(item, *dict.fromkeys(self._uses(item)))
        try:
            sorter.prepare()
        except graphlib.CycleError as error:
            first, through = error.args[1][0], error.args[1][-2]
            how = "" if through is first else f", through '{through.name}'"
            self._diagnostics.error(first.span, f"'{first.name}' is defined in terms of itself{how}")
            self._scope.incomplete = True
        ordered: list[model.Item] = []
        while ready := sorter.get_ready():
            ordered += ready
            sorter.done(*ready)
        return list(dict.fromkeys([*ordered, *self._written]))

    def _uses(self, item: model.Item) -> Iterator[model.Item]:
        written = self._written[item]
        earlier: set[str] = set()
        for value in written.enumerators:
            for leaf in _leaves(value.value):
                if (constant := self._constant(leaf)) and constant.name not in earlier:
                    yield constant
            earlier.add(value.name.text)
        leaves = list(_leaves(written.value))
        for type_name in () if built_in_layout(written) else _type_names(written.type):
            named = self._by_name.get(type_name.specifier.words[0])
            if named and type_name.specifier.keyword in (None, named.kind):
                yield named
            for step in type_name.derivations:
                leaves += _leaves(step.length) if isinstance(step, syntax.ArrayOf) else ()
        for leaf in leaves:
            if constant := self._constant(leaf):
                yield constant
            if isinstance(leaf, syntax.Reference) and not leaf.scope:
                yield from self._enums_with.get(leaf.name.text, [])[:2]  # Two make the name ambiguous.
            elif isinstance(leaf, syntax.Reference) and leaf.scope and leaf.scope.text in self._by_name:
                yield self._by_name[leaf.scope.text]

    def _constant(self, leaf: syntax.Literal | syntax.Reference) -> model.Constant | None:
        if not isinstance(leaf, syntax.Reference) or leaf.scope:
            return None
        found = self._by_name.get(leaf.name.text)
        return found if isinstance(found, model.Constant) else None

    def _fill_enum(self, enum: model.Enum, written: syntax.Declaration) -> None:
        values: dict[str, model.EnumValue] = {}
        numbers: dict[str, int] = {}
        own = constants.Scope(
            {enum.name: numbers}, constants=self._scope.constants, only=enum.name, incomplete=written.damaged
        )
        number = -1
        for each in written.enumerators:
            value = model.EnumValue("enum value", *each.name, each.doc)
            value.attributes = check_attributes(each.attributes, value.kind, own, self._diagnostics)
            number += 1
            with self._diagnostics.recover():
                enum.values.append(declare_once(value, values))
                if each.value:
                    number = constants.integer(each.value, own, "an enum value", *_ENUM_RANGE)
                elif number > _ENUM_RANGE[1]:
                    raise SchemaError(
                        value.span, f"'{value.name}' would be {number:,}, which an int cannot hold"
                    )
            value.number = numbers[value.name] = number
        if not written.enumerators and not written.damaged:
            self._diagnostics.error(enum.span, f"enum '{enum.name}' has no values")
        self._scope.add(enum.name, numbers)
        self._scope.incomplete |= written.damaged

    def _fill_constant(self, constant: model.Constant, written: syntax.Declaration) -> None:
        value = written.value
        assert value
        stated = written.type and model.unqualified(model.expand(self._types.resolve(written.type)))
        is_number = stated is None or isinstance(stated, (model.Integer, model.Floating, model.Enum))
        if not is_number or isinstance(value, syntax.BraceList) or is_text(value):
            raise SchemaError(constant.span, "a const is one number", "write other values as field defaults")
        number = None if stated else constants.evaluate(value, self._scope)
        constant.type = stated or self._type_of(value, number)
        scalar = self._scalars.convert(constant.type, value)
        constant.value = scalar or model.Scalar(0.0 if isinstance(constant.type, model.Floating) else 0)
        # A whole number with no stated type remembers a `~` or a dropped remainder, as its text would.
        self._scope.constants[constant.name] = (
            number if number and isinstance(number.value, int) else _number_of(constant)
        )

    def _type_of(self, written: syntax.Expression, number: Number | None) -> model.Type:
        """The type that C would give the expression, but wide enough for its exact value."""
        assert number
        if isinstance(number.value, float):
            return builtin.DOUBLE if any(map(self._is_double, _leaves(written))) else builtin.FLOAT
        if number.unsigned_bits:
            return _WIDE[1] if number.unsigned_bits > 32 or number.value >> 32 else _UNSIGNED
        if _ENUM_RANGE[0] <= number.value <= _ENUM_RANGE[1]:
            return builtin.INT
        return _WIDE[number.value >= 1 << 63]

    def _is_double(self, leaf: syntax.Literal | syntax.Reference) -> bool:
        if not isinstance(constants.evaluate(leaf, self._scope).value, float):
            return False
        if constant := self._constant(leaf):
            return constant.type is not builtin.FLOAT
        if isinstance(leaf, syntax.Reference):
            return not leaf.name.text.startswith("FLT_")
        return not leaf.pieces[0].text.endswith(("f", "F"))


def _number_of(constant: model.Constant) -> Number:
    value, type_ = constant.value.value, constant.type
    if isinstance(value, model.EnumValue):
        return Number(value.number)
    assert not isinstance(value, bytes)
    if isinstance(type_, model.Integer) and type_.lowest == 0 and type_.highest >> 31:
        # A negative value is `~mask` in a type whose width varies.
        return Number(value, complemented=True) if value < 0 else Number(value, type_.highest.bit_length())
    return Number(value)


def _leaves(written: syntax.Initializer | None) -> Iterator[syntax.Literal | syntax.Reference]:
    if isinstance(written, (syntax.Literal, syntax.Reference)):
        yield written
    elif isinstance(written, syntax.Unary):
        yield from _leaves(written.operand)
    elif isinstance(written, syntax.Chain):
        for operand in (written.first, *(operand for _, operand in written.rest)):
            yield from _leaves(operand)


def _type_names(written: syntax.TypeName | None) -> Iterator[syntax.TypeName]:
    """A type, and those of its parameters at any depth."""
    if written:
        yield written
        for step in written.derivations:
            for parameter in step.parameters if isinstance(step, syntax.FunctionOf) else ():
                yield from _type_names(parameter)


def declare_once(item: model.ItemT, namespace: dict[str, model.ItemT]) -> model.ItemT:
    first = namespace.setdefault(item.name, item)
    if first is not item:
        raise SchemaError(
            item.span, f"'{item.name}' is declared twice", note=(first.span, "the first is here")
        )
    return item
