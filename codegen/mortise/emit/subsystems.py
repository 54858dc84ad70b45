"""The subsystems of the runtime that a schema links. Each has one part for each family of calls."""

from __future__ import annotations

from dataclasses import dataclass

from .. import model

_CORE = ("strings", "entity", "store")
# The kinds of declaration that have a folder of that name in the runtime, each after those it builds on.
_FEATURES = ("relation", "hierarchy", "transform", "list", "event")
# Scenes leave events out, and hold lists as they do components.
_WITHOUT_SCENE_PART = ("event", "list")


@dataclass(frozen=True)
class Subsystems:
    """The C functions that return each part."""

    features: list[str]
    state: list[str]
    load: list[str]
    sync: list[str]
    patch: list[str]
    compact: list[str]
    scene: list[str]


def of(schema: model.Schema) -> Subsystems:
    features = [kind for kind in _FEATURES if schema.of_kind(kind)]
    hooks = ["hook"] if any("hooks" in item.attributes for item in schema.declarations) else []
    tags = ["tag"] if any(tag.inherited_or_tracked for tag in schema.all(model.Tag)) else []
    features += ["index"] * any(record.keys for record in schema.records)
    groups = ["group"] if any(tag.group for tag in schema.all(model.Tag)) else []
    hooks += ["link_hook"] if any("hooks" in item.attributes for item in schema.of_kind("relation")) else []
    return Subsystems(
        features=[f"mrti_{name}_subsystem" for name in (*hooks, *features, *tags, *groups)],
        state=[f"mrti_{name}_state_part" for name in (*_CORE, *features, *tags, *groups)],
        load=[f"mrti_{name}_load_part" for name in (*_CORE, *features, *tags, *groups)],
        sync=[f"mrti_{name}_sync_part" for name in (*_CORE, *features, *tags)],
        patch=[f"mrti_{name}_patch_part" for name in (*_CORE, *features, *tags, *groups)],
        compact=[f"mrti_{name}_compact_part" for name in (*_CORE, *features, *tags)],
        # An entity's keys are written in this order.
        scene=[f"mrti_{name}_scene_part" for name in reversed(features) if name not in _WITHOUT_SCENE_PART],
    )
