"""Checks groups of tags, of which an entity has at most one."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from .. import model
from ..base.diagnostics import Diagnostics
from ..parse import syntax


def check_groups(schema: model.Schema, diagnostics: Diagnostics, *, incomplete: bool) -> None:
    groups: dict[str, list[model.Tag]] = {}
    for tag in schema.all(model.Tag):
        if tag.group:
            groups.setdefault(tag.group, []).append(tag)
    for name, tags in groups.items():
        first = tags[0]
        if len(tags) == 1 and not incomplete:
            message = f"'{first.name}' is the only tag of the group '{name}'"
            diagnostics.warning(
                first.attributes.names["group"].span, message, "check how the others spell it"
            )
        for tag in tags:
            if "inherited" in tag.attributes:
                advice = "an entity could inherit one tag of the group and own another"
                diagnostics.error(
                    tag.attributes.spans["inherited"], "a tag in a group cannot be inherited", advice
                )
            if ("transient" in tag.attributes) != ("transient" in first.attributes):
                message = f"the tags of the group '{name}' must all be transient, or none"
                diagnostics.error(tag.span, message, note=(first.span, "the first is here"))


def not_replaced(
    inherited: Iterable[model.Item], own: Mapping[model.Item, syntax.PrefabMember], diagnostics: Diagnostics
) -> list[model.Item]:
    """The types of a prefab's base, less each tag that the prefab replaces with another of its group."""
    chosen: dict[str, model.Item] = {}
    for tag, member in own.items():
        if tag.group and (earlier := chosen.setdefault(tag.group, tag)) is not tag:
            message = f"the prefab already has '{earlier.name}', of the same group '{tag.group}'"
            diagnostics.error(member.name.span, message, note=(own[earlier].name.span, "it is here"))
    return [item for item in inherited if chosen.get(item.group or "", item) is item]
