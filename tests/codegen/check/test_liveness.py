"""`[text]`, `[count]` and tagged unions. Their errors are in refused.txt."""

from pathlib import Path


def header_and_report(project, schema):
    project.write("game.ecs", f"world game;\n{schema}\n")
    status, report = project.mortise("generate", "game.ecs")
    assert status == 0, report
    return Path("game.h").read_text(encoding="utf-8"), report


def test_a_constant_named_text_keeps_its_meaning_as_a_length(project):
    header, report = header_and_report(project, "enum E { a, b, text } struct S { char s[32] [text]; }")
    assert "char s[32][2];" in header
    assert "warning: this is a length, because a constant is named 'text'" in report


def test_text_with_a_value_is_always_the_attribute(project):
    schema = "enum E { a, text, count, tag } struct S { char s[32] [text = true]; int n[text][count][tag]; }"
    header, report = header_and_report(project, schema)
    assert "terminator.\n    char s[32];" in header and "int n[1][2][3];" in header and not report


def test_a_typedef_may_give_the_array_the_count_and_the_tag(project):
    header_and_report(
        project,
        """typedef char Name[8]; typedef uint8_t Size; enum E { a } typedef E Kind;
        component S { Name names[2] [text, count = n]; Size n; Kind k; union [tag = k] { Name a [text]; } u; }""",
    )
    project.assert_compiles()
