"""`mortise explain`: its table and its advice."""

import re

import pytest

from mortise.cli import main


@pytest.fixture
def explain(project, capsys):
    def text_for(schema):
        project.write("game.ecs", schema)
        assert main(["explain", "game.ecs"]) == 0
        return capsys.readouterr().out

    return text_for


def test_the_manual_shows_what_it_prints(project, explain):
    readme = (project.root / "README.md").read_text(encoding="utf-8")
    printed = explain(re.search(r"(?s)```ecs\n(.*?)```", readme)[1] + "query Lit { const Physics; Light; }")
    assert f"```text\n{printed}```" in (project.root / "docs/schema.md").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("fields", "size"),
    [
        ("bool a; char b; short c; int d; long long e;", "16"),
        ("long a; size_t b; void *c;", "24"),
        ("uint8_t a[2][3]; vec3 b; dquat c; mat4 d;", "114"),
        ("entity a; string b; key<Mesh> c; Side d;", "24"),
        ("Later a[3];", "24"),
        ("int a; FILE b[2];", "?"),
    ],
)
def test_sizes(explain, fields, size):
    others = (
        "include <stdio.h>; extern FILE; pool Mesh { int a; } enum Side { left } struct Later { double a; }"
    )
    row = explain(f"component Sample {{ {fields} }} {others}").splitlines()[1]
    assert row.split()[:4] == ["Sample", "component", "packed", size]


@pytest.mark.parametrize(
    "sample",
    [
        "component Sample { char a[4096]; }",
        "component Sample [capacity = 1000, tracked, hooks] { vec3 a; }",
        "component Sample [direct, align = 64] { int a; }",
        "component Sample { int a [unique], b [indexed]; }",
        "pool Sample [capacity = 5000] { mat4 a; }",
        "transform Sample : affine3 in Scene;",
    ],
)
def test_what_a_type_reserves_is_what_the_runtime_adds(project, explain, run_program, sample):
    # Some memory is shared by all packed types, or by all transforms.
    others = "world game; hierarchy Scene; transform Pose : trs2 in Scene; component Other { int a; }"
    project.generate(others.replace("game", "bare"), name="bare")
    project.generate(others + sample)
    project.write(
        "main.c",
        '#include <stdio.h>\n#include "bare.h"\n#include "game.h"\n'
        "int main(void) { MrtWorldDesc d = {.capacity = 1 << 20};\n"
        'printf("%zu", game_world_size(&d) - bare_world_size(&d)); }\n',
    )
    number, unit = re.search(r"(?m)^Sample .* ([\d.]+) ([KMG])iB", explain(others + sample)).groups()
    shown = float(number) * 1024 ** " KMG".index(unit)
    assert shown == pytest.approx(int(run_program("main.c", "game.c", "bare.c")), rel=0.1)


@pytest.mark.parametrize(
    ("sample", "terms", "advice"),
    [
        ("{ char a[64]; }", "Sample; Other;", "Sample: [direct] would pay"),
        ("{ char a[65]; }", "Sample; Other;", "Nothing"),
        ("{ int a; }", "Sample; with Other;", "Nothing"),
        ("{ int a; }", "optional Sample; Other;", "Nothing"),
        ("[capacity = 8] { int a; }", "Sample; Other;", "Nothing"),
        ("[direct] { char a[255]; }", "Sample; Other;", "Nothing"),
        ("[direct] { char a[256]; }", "Sample;", "Sample: the packed layout"),
    ],
)
def test_advice(explain, sample, terms, advice):
    text = explain(f"component Sample {sample} component Other [direct] {{ int a; }} query Q {{ {terms} }}")
    assert text.split("\n\n")[-1].startswith(advice)


def test_a_mistake_is_reported(project):
    project.write("game.ecs", "component A { flaot a; }")
    status, report = project.mortise("explain", "game.ecs")
    assert (status, "unknown type 'flaot'" in report) == (1, True)


def test_transforms_have_a_row_and_a_long_list_of_queries_wraps(explain):
    queries = "".join(f"query Query{n} {{ changed Pose; }}" for n in range(3))
    assert explain(f"hierarchy Scene; transform Pose : trs3 in Scene; {queries}").splitlines()[1:4] == [
        "Pose  transform  direct, trs3 in Scene  -      102 MiB   Query0 (reads, changed);",
        "                                                         Query1 (reads, changed);",
        "                                                         Query2 (reads, changed)",
    ]


def test_a_union_counts_as_its_largest_member_and_live_parts_are_listed(explain):
    text = explain(
        """world game; enum E { a, b }
        component C { E e; int n; union [tag = e] { char a[3] [text]; int b[5] [count = n]; }; }"""
    )
    assert re.search(r"(?m)^C +component +packed +28 ", text)
    assert "C.a    if e is a; up to the terminator\nC.b    if e is b; as many as n\n" in text


def test_it_lists_the_indexes(explain):
    report = explain("world game; component Cell { int tile [indexed]; char name[8] [text] [unique]; }")
    assert "packed, indexed" in report
    assert re.search(r"Cell.tile +any number\nCell.name +at most one", report)


def test_it_lists_the_hints(explain):
    report = explain("world game; component Lamp { float glow [min = 0, max = 0.5]; int watts [max = 60]; }")
    assert re.search(r"Lamp.glow +0 +0.5\nLamp.watts +- +60\n", report)


def test_it_names_the_attributes_of_tags_and_transforms(explain):
    text = explain("hierarchy S; tag Off [excluded, hooks, inherited = S]; transform P : trs2 in S [hooks];")
    assert "hooks, excluded, inherited in S" in text and "trs2 in S, hooks" in text


def test_a_list_reserves_three_times_its_capacity(explain):
    report = explain("world game [capacity = 64]; list Path : vec2 [capacity = 1024]; query Q { Path; }")
    assert re.search(r"Path +list +elements side by side, at most 1,024 +8 +25 KiB +Q \(writes\)", report)
