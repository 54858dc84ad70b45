"""A kind of declaration or of type that is only partly added fails, and never gives partial output."""

from types import SimpleNamespace

import jinja2
import pytest

from mortise import model
from mortise.check import attributes, names, scalars
from mortise.emit import explain, templates
from mortise.parse import parser

KINDS = set(model.CLASS_OF_KIND)


def test_every_kind_of_declaration_is_in_every_table(project):
    folder = project.root / "codegen/mortise/templates"
    assert {path.stem for path in (folder / "declarations").iterdir()} == KINDS
    assert {path.stem for path in (folder / "world").iterdir()} == set(templates.WORLD_TEMPLATES)
    assert parser._RULES.keys() - {"world", "import", "include", "extern"} == KINDS
    assert attributes.ALLOWED.keys() - {"world", "include", "extern", "field", "enum value", "union"} == KINDS
    assert names._BY_KIND.keys() == explain.STORAGE.keys() == KINDS


def macros(*parts):
    return "".join(f"{{% macro {part}(d) %}}{{% endmacro %}}\n" for part in parts)


@pytest.mark.parametrize(
    ("files", "error"),
    [
        ({}, "declarations/new.j2"),
        ({"declarations/new.j2": macros("interface", "inline")}, "does not define the macro 'source'"),
        ({"declarations/new.j2": macros(*templates.PARTS) + "int x;"}, "has text outside its macros"),
    ],
)
def test_an_incomplete_template_is_an_error(monkeypatch, files, error):
    loader = jinja2.DictLoader({"header": "{{ declared('interface') | list }}", **files})
    monkeypatch.setattr(templates, "environment", lambda: jinja2.Environment(loader=loader))
    with pytest.raises(jinja2.TemplateError, match=error):
        templates.Templates({}, [SimpleNamespace(kind="new")]).render("header")


@pytest.mark.parametrize(
    "dispatch", [lambda type_: list(model.parts(type_)), scalars.describe, explain._scalar_bytes]
)
def test_an_unknown_class_of_type_is_an_error(dispatch):
    with pytest.raises(NotImplementedError, match="no case for"):
        dispatch(model.Type())
