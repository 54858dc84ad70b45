"""Which attributes each kind of declaration takes, and what their values may be."""

from __future__ import annotations

from collections.abc import Sequence

from ..base import limits
from ..base.diagnostics import Diagnostics, SchemaError, did_you_mean, one_of
from ..model import Attributes
from ..parse import syntax
from . import constants

HINTS = ("min", "max")
ALLOWED: dict[str, tuple[str, ...]] = {
    "world": ("capacity",),
    "component": ("direct", "packed", "tracked", "hooks", "transient", "capacity", "align", "was"),
    "pool": ("capacity", "hooks", "align", "was"),
    "event": ("capacity", "transient", "align", "was"),
    "singleton": ("transient", "align", "was"),
    "struct": ("align", "was"),
    "tag": ("excluded", "group", "inherited", "tracked", "hooks", "transient", "was"),
    "list": ("capacity", "tracked", "hooks", "transient", "was"),
    "hierarchy": ("on_destroy", "loops", "was"),
    "relation": ("single", "symmetric", "hooks", "capacity", "align", "was"),
    "transform": ("compose", "invert", "hooks", "was"),
    "query": (),
    "prefab": ("was",),
    "include": (),
    "extern": (),
    "const": (),
    "typedef": (),
    "enum": ("was",),
    "enum value": ("was",),
    "field": (*syntax.FIELD_ATTRIBUTES, "count", *HINTS, *syntax.AMBIGUOUS_ATTRIBUTES),
    "union": ("tag",),
}
_LARGEST = {"capacity": limits.CAPACITY, "align": limits.ALIGNMENT}
# Those whose value is a name, each with an example of one.
_NAMING = {
    "was": "old_name",
    "count": "used",
    "tag": "kind",
    "inherited": "Scene",
    "group": "Activity",
    "compose": "combine",
    "invert": "undo",
    "on_destroy": "orphan",
    "loops": "report",
}
_CHOICES = {"on_destroy": ("cascade", "orphan"), "loops": ("refuse", "report")}


def check_attributes(
    written: Sequence[syntax.Attribute], kind: str, scope: constants.Scope, diagnostics: Diagnostics
) -> Attributes:
    result = Attributes()
    for attribute in written:
        with diagnostics.recover():
            _check_name(attribute.name, kind, result)
            # `[text = true]` can never be read as the length of an array.
            if attribute.name.text not in syntax.AMBIGUOUS_ATTRIBUTES or not attribute.value:
                _read_value(attribute, scope, result)
            elif not constants.integer(attribute.value, scope, f"'{attribute.name.text}'", 0, 1):
                continue
            result.spans[attribute.name.text] = attribute.name.span
    if "direct" in result and "packed" in result:
        diagnostics.error(result.spans["packed"], "a component is either 'direct' or 'packed'")
    return result


def _check_name(name: syntax.Name, kind: str, earlier: Attributes) -> None:
    allowed = ALLOWED[kind]
    if name.text in earlier:
        raise SchemaError(name.span, f"'{name.text}' is given twice")
    if name.text in allowed:
        return
    choices = f"this {kind} takes {one_of(allowed) if allowed else 'no attributes'}"
    if any(name.text in others for others in ALLOWED.values()):
        raise SchemaError(name.span, f"'{name.text}' does not apply here", choices)
    raise SchemaError(
        name.span, f"unknown attribute '{name.text}'", did_you_mean(name.text, allowed) or choices
    )


def _read_value(attribute: syntax.Attribute, scope: constants.Scope, result: Attributes) -> None:
    (name, span), value = attribute.name, attribute.value
    if name in _NAMING:
        if not isinstance(value, syntax.Reference) or value.scope:
            raise SchemaError(
                value.span if value else span, f"'{name}' needs a name, as in [{name} = {_NAMING[name]}]"
            )
        choices = _CHOICES.get(name)
        if choices and value.name.text not in choices:
            raise SchemaError(
                value.span, f"'{name}' is {one_of(choices)}", did_you_mean(value.name.text, choices)
            )
        result.names[name] = value.name
    elif name in _LARGEST:
        if value is None:
            raise SchemaError(span, f"'{name}' needs a number, as in [{name} = 64]")
        number = constants.integer(value, scope, f"'{name}'", 1, _LARGEST[name])
        if name == "align" and number & (number - 1):
            raise SchemaError(value.span, f"'align' must be a power of two, not {number}")
        result.numbers[name] = number
    elif name in HINTS:
        if value is None:
            raise SchemaError(span, f"'{name}' needs a number, as in [min = 0, max = 1]")
        result.hints[name] = constants.evaluate(value, scope).value
    elif value is not None:
        raise SchemaError(value.span, f"'{name}' takes no value")
