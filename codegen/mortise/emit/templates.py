"""Loads the templates, and renders their parts.

Each file in a subfolder of templates/ defines three macros, of which any may be empty:

    interface   the prototypes and their comments, for the first half of the header
    inline      the bodies of the inline functions, for the second half of the header
    source      the other functions, for the source file

declarations/KIND.j2 is rendered for each declaration of that kind, and world/ once for each schema. shared/
has what several kinds use. One template calls a macro of another as `part("shared/hooks", "source", d)`.
"""

from __future__ import annotations

import functools
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import jinja2
from jinja2.environment import TemplateModule

from .template_cache import template_cache

PARTS = ("interface", "inline", "source")
WORLD_TEMPLATES = (
    "parts",
    "mask",
    "world",
    "copy_and_save",
    "patches",
    "compact",
    "plugins",
    "reflection",
    "events",
    "json",
)  # in the order of the output


@functools.cache
def environment() -> jinja2.Environment:
    options: dict[str, Any] = {
        "undefined": jinja2.StrictUndefined,
        "trim_blocks": True,
        "lstrip_blocks": True,
        "keep_trailing_newline": True,
        "auto_reload": False,
        "optimized": False,  # Constant folding costs more time in compiling than it saves in rendering.
    }
    loader = jinja2.FileSystemLoader(str(Path(__file__).parents[1] / "templates"))
    return jinja2.Environment(loader=loader, bytecode_cache=template_cache(options), **options)


class Templates:
    """The templates, bound to one schema. Compiling them is most of a run, so each is loaded on first use."""

    def __init__(self, context: Mapping[str, object], declarations: Sequence[SimpleNamespace]) -> None:
        self._declarations = declarations
        self._module = functools.cache(self._load)
        self._context = {
            **context,
            "declarations": declarations,
            "part": self._part,
            "of_world": self._of_world,
            "declared": self._declared,
        }

    def render(self, name: str) -> str:
        return environment().get_template(name).render(self._context)

    def _load(self, name: str) -> TemplateModule:
        module = environment().get_template(f"{name}.j2").make_module(self._context)
        for part in PARTS:
            if not hasattr(module, part):
                raise jinja2.TemplateError(f"{name}.j2 does not define the macro '{part}'")
        if str(module).strip():
            raise jinja2.TemplateError(f"{name}.j2 has text outside its macros, which would be lost")
        return module

    def _part(self, name: str, macro: str, *arguments: object) -> str:
        """Returns the macro's text without its last line end, which the calling line supplies."""
        return str(getattr(self._module(name), macro)(*arguments)).removesuffix("\n")

    def _of_world(self, part: str) -> Iterator[str]:
        """Yields this part of each template in world/, unless it is empty."""
        return filter(None, (self._part(f"world/{name}", part) for name in WORLD_TEMPLATES))

    def _declared(self, part: str) -> Iterator[tuple[SimpleNamespace, str]]:
        """Yields each declaration with this part of its kind's template, unless that is empty."""
        for view in self._declarations:
            if text := self._part(f"declarations/{view.kind}", part, view):
                yield view, text
