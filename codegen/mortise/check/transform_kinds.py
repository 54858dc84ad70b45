"""The built-in kinds of transform."""

from __future__ import annotations

from dataclasses import dataclass

from ..model import Type
from . import builtin


@dataclass(frozen=True)
class Part:
    name: str
    type: Type
    identity: str  # a C initialiser; empty for zero


@dataclass(frozen=True)
class Local:
    """A local value: its position, its rotation and its scale."""

    c_name: str
    parts: tuple[Part, Part, Part]

    @property
    def is_2d(self) -> bool:
        return self.parts[1].name == "degrees"


def _local_3d(c_name: str, vector: str, quaternion: str) -> Local:
    position = Part("position", builtin.TYPES[vector], "")
    rotation = Part("rotation", builtin.TYPES[quaternion], "{0, 0, 0, 1}")
    return Local(c_name, (position, rotation, Part("scale", position.type, "{1, 1, 1}")))


_VEC2 = builtin.TYPES["vec2"]
_TRS2 = Local(
    "MrtTrs2",
    (Part("position", _VEC2, ""), Part("degrees", builtin.FLOAT, ""), Part("scale", _VEC2, "{1, 1}")),
)
_TRS3 = _local_3d("MrtTrs3", "vec3", "quat")
_TRS3D = _local_3d("MrtTrs3d", "dvec3", "dquat")


@dataclass(frozen=True)
class Kind:
    local: Local
    world_c_name: str
    matrix_function: str


KINDS = {
    "trs2": Kind(_TRS2, "MrtTrs2", "mrt_trs2_matrix"),
    "trs2_additive": Kind(_TRS2, "MrtTrs2", "mrt_trs2_matrix"),
    "trs3": Kind(_TRS3, "MrtTrs3", "mrt_trs3_matrix"),
    "trs3d": Kind(_TRS3D, "MrtTrs3d", "mrt_trs3d_matrix"),
    "affine2": Kind(_TRS2, "MrtAffine2", "mrt_affine2_matrix"),
    "affine3": Kind(_TRS3, "MrtAffine3", "mrt_affine3_matrix"),
}
