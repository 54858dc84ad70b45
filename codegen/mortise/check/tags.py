"""Checks the attributes by which a tag is inherited or tracked."""

from __future__ import annotations

from collections.abc import Mapping

from .. import model
from ..base.diagnostics import Diagnostics
from .transforms import find_hierarchy


def check_inherited_and_tracked(
    tag: model.Tag, declared: Mapping[str, model.Item], diagnostics: Diagnostics, *, incomplete: bool
) -> None:
    if name := tag.attributes.names.get("inherited"):
        with diagnostics.recover():
            find_hierarchy(name, declared, "a tag is inherited through", incomplete=incomplete)
    if "tracked" in tag.attributes and "excluded" not in tag.attributes:
        advice = "it marks an entity's values as changed when queries stop skipping the entity"
        diagnostics.error(tag.attributes.spans["tracked"], "only an [excluded] tag can be tracked", advice)
