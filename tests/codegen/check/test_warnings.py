"""Nothing is left out of a save unannounced."""

import re

import pytest

OUTSIDE = 'world game; include "a.h"; extern Vector2; typedef const char *Text; '
FROZEN = ("every.ecs", "format1.ecs")  # written for release 0.1, and never edited


def test_a_warning_shows_the_saved_alternative(project):
    assert project.warnings(f"{OUTSIDE}\ncomponent P {{ Vector2 at; char *name; }}") == [
        "2:23: 'at' is not saved or hashed, as the schema does not describe 'Vector2'; write "
        "'extern Vector2 { members }' or 'extern Vector2 : type;' to save it, or mark it [transient]",
        "2:33: 'name' is not saved or hashed, as it is a pointer; write "
        "'string name;' or 'char name[64] [text];' to save it, or mark it [transient]",
    ]


@pytest.mark.parametrize(
    ("schema", "count"),
    [
        ("pool P { Vector2 a[2][2]; } singleton S { const char *b[2]; Text c; }", 3),
        ("component P { Vector2 a [transient]; Text b [transient]; Vector2 *c; void *d; }", 0),
        ("struct S { Text a; } struct T { S s; } component P { T t[2] [transient]; }", 0),
        ("struct S { Text a; } component P { S s [transient]; } component Q { S s, t; }", 1),
        (
            "struct S { Text a; } pool P { S s [transient]; } hierarchy H; transform T : S in H [compose = f];",
            1,
        ),
        ("component P { Text a; } component Q { P p [transient]; }", 1),
    ],
)
def test_only_what_was_meant_for_saving_draws_one(project, schema, count):
    assert len(project.warnings(OUTSIDE + schema)) == count


def test_many_warnings_stay_short_and_none_buries_an_error(project):
    fields = "".join(f"Text t{n};" for n in range(50))
    project.write("game.ecs", f"{OUTSIDE} component P {{ {fields} }}")
    status, report = project.mortise("check", "game.ecs")
    assert (status, report.count(" warning: ")) == (0, 20)
    assert report.endswith("mortise: warnings not shown: 30\n")
    assert "warning" not in project.refusal(f"{OUTSIDE} component P {{ {fields} flaot x; }}")


def test_our_own_schemas_draw_none(project):
    folders = ("bench", "examples", "schema", "tests")
    schemas = [path for folder in folders for path in (project.root / folder).rglob("*.ecs")]
    assert len(schemas) > 20
    reports = [project.mortise("check", str(path))[1] for path in schemas if path.name not in FROZEN]
    assert [report for report in reports if " warning: " in report] == []


def test_the_manual_draws_none(project):
    for page in [project.root / "README.md", *project.root.glob("docs/*.md")]:
        blocks = re.findall(r"(?s)```ecs\n(.*?)```", page.read_text(encoding="utf-8"))
        for text in ["".join(blocks), *blocks]:
            project.write("game.ecs", text)
            assert " warning: " not in project.mortise("check", "game.ecs")[1], page.name


def test_no_advice_leads_to_an_unsaved_field_without_saying_so(project):
    cases = (project.root / "tests/codegen/schemas/refused.txt").read_text(encoding="utf-8")
    advice = [case.split("\n")[1].partition("; ")[2] for case in cases.strip().split("\n\n")]
    unsaved = [text for text in advice if re.search(r"pointer|\*'|'extern'|extern [\w ]+;", text)]
    assert len(unsaved) > 3
    assert [text for text in unsaved if "not saved" not in text] == []


def test_the_new_words_are_still_names(project):
    project.generate(
        "world game; enum Word { const, typedef,\nextern } tag const; tag typedef;\n"
        "query Q {\nconst Text;\nwith typedef;\n}\ncomponent Text {\nconst int *p;\nint a[typedef];\n}"
    )
    project.assert_compiles()


def test_a_constant_named_label_keeps_its_meaning_as_a_length(project):
    schema = "world game; enum Part { icon, title, label }\ncomponent A { string a [label]; }"
    assert project.warnings(schema) == [
        "2:24: this is a length, because a constant is named 'label'; "
        "for the attribute, write '[label = true]'"
    ]
    assert ".label =" in project.generate(schema.replace("[label]", "[label = true]"))[1]


def test_a_list_of_what_is_not_saved_draws_a_warning_unless_it_is_transient(project):
    assert project.warnings("world game;\nlist A : char *; list B : char * [transient];") == [
        "2:6: an element of 'A' is not saved or hashed, as it is a pointer; "
        "write 'string' to save it, or mark it [transient]"
    ]


def test_list_is_still_a_name(project):
    project.generate(
        "world game; struct list { int list; }\ncomponent A {\nlist a;\nlist b[2];\n}\n"
        "list Path : list; struct PathView { int x; } query Q { const Path; }"
    )
    project.assert_compiles()
