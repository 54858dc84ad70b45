"""Input past a limit is refused by name, and input at a limit works."""

import os
import re

import pytest

from mortise.base import limits


def numbered(pattern, count):
    return "".join(pattern.format(n=n, next=n + 1) for n in range(count))


TREES = numbered("hierarchy H{n};", limits.HIERARCHIES)
EXCLUDED = numbered("tag T{n} [excluded];", limits.EXCLUDED_TAGS)
WIDE_PREFAB = numbered("tag T{n};", 256) + "prefab P0 {" + numbered("T{n};", 256) + "}"
PAST = {
    "65,536 members in all": WIDE_PREFAB + numbered("prefab P{next} : P{n} {{}}", 256),
    "2 MiB": " " * limits.SOURCE_BYTES,
    "262,144 tokens": "; //\n" * (limits.TOKENS // 2 - 1),
    "128 characters": f"tag {'A' * 129};",
    "4,096 components, tags and transforms": numbered("tag T{n};", 4097),
    "16,384 declarations": numbered("query Q{n}{{}}", 16384),
    f"{limits.HIERARCHIES} hierarchies": numbered("hierarchy H{n};", limits.HIERARCHIES + 1),
    "64 excluded tags": numbered("tag T{n} [excluded];", 65),
    "64 terms": numbered("tag T{n};", 65) + "query Q {" + numbered("T{n};", 65) + "}",
    "32,768 pairs": TREES + numbered("component C{n} {{ int x; }}", 1025),
    "131,072 terms in all": EXCLUDED + numbered("query Q{n} {{}}", 2049),
    "128 parts": "typedef int T0;" + numbered("typedef T{n} (*T{next})(T{n});", 99),
    "4,095 bytes": f'struct A {{ string s = "{"x" * 4096}"; }}',
    "16,777,216 values": "struct A { char a[4096][4097]; }",
    "65,536 values": "struct A { quat a[100000]; }",
    "262,144 values in all": numbered("struct S{n} {{ quat a[30000]; }}", 5),
}
AT = {
    "members": WIDE_PREFAB + numbered("prefab P{next} : P{n} {{}}", 255),
    "bases": numbered("prefab P{n} : P{next} {{}}", 5000) + "prefab P5000 {}",
    "constants": numbered("const c{n} = c{next} + 1;", 5000) + "const c5000 = 0;",
    "bytes": " " * (limits.SOURCE_BYTES - len("world game; ")),
    "tokens": "//\n" * (limits.TOKENS - 3),
    "name": f"tag {'A' * 128};",
    "ids": numbered("tag T{n};", 4096),
    "declarations": "include <a.h>;" * 16383,
    "pairs": TREES
    + numbered("component C{n} {{ int x; }}", 1024)
    + "component D [direct] { int x; } pool P { int x; }",
    "terms": EXCLUDED + "query Q {" + numbered("T{n};", 64) + "}" + numbered("query Q{n} {{}}", 2047),
    "text": f'struct A {{ string s = "{"x" * 4094}" "x"; }} include "{"x" * 4095}";',
    "values": "struct A { char a[4096][4096]; } struct B [align = 4096] { char b; } struct C { B c[65536]; }",
    "defaults": numbered("struct S{n} {{ quat a[32767]; int b = 1; }}", 4),
    "capacity": "pool P [capacity = 1 << 30] { int x; }",
    "nesting": numbered("struct S{n} {{ S{next} s; }}", 31) + f"struct S31 {{ int {'*' * 32}x; }}",
}
DEEP = {
    "parentheses": f"struct A {{ int x = {'(' * 5000}1; }}",
    "signs": f"struct A {{ int x = {'-' * 5000}1; }}",
    "braces": f"struct A {{ int x = {'{' * 5000}; }}",
    "pointers": f"struct A {{ int {'*' * 5000}x; }}",
    "declarators": f"struct A {{ int {'(*' * 5000}x; }}",
    "parameters": f"struct A {{ int (*f){'(int ' * 5000}; }}",
    "structs": numbered("struct S{n} {{ S{next} s; }}", 2000) + "struct S2000 { int x = 1; }",
}


@pytest.mark.parametrize("limit", PAST)
def test_past_a_limit(project, limit):
    (error,) = project.errors(f"world game; {PAST[limit]}")
    assert f"limit of {limit}" in error


@pytest.mark.parametrize("limit", AT)
def test_at_a_limit(project, limit):
    project.write("game.ecs", f"world game; {AT[limit]}")
    assert project.mortise("check", "game.ecs") == (0, "")


@pytest.mark.parametrize(
    ("schema", "error"),
    [
        ("pool P [capacity = (1 << 30) + 1] { int x; }", "from 1 to 1,073,741,824"),
        ("struct A [align = 8192] { int x; }", "from 1 to 4,096"),
        ("struct A [align = 4096] { char a; } struct B { A b[65537]; }", "limit of 16,777,216 values"),
        ("struct A { mat4 (*p)[1 << 21]; }", "limit of 16,777,216 values"),
        ("struct A { quat a[32767]; int b = 1, c = 1; }", "limit of 65,536 values"),
        (f"struct A {{ int x = {'1' * 129}; }}", "limit of 128 characters"),
        (f'import "{"x" * 4096}";', "limit of 4,095 bytes"),
    ],
    ids=range(7),
)
def test_other_ways_past_a_limit(project, schema, error):
    (found,) = project.errors(schema)
    assert error in found


@pytest.mark.parametrize("limit", ["2 MiB", "262,144 tokens", "16,384 declarations"])
def test_imports_count_towards_a_limit(project, limit):
    half = {"2 MiB": " " * (1 << 20), "262,144 tokens": "//\n" * (1 << 17)}.get(limit, "tag A;" * 8193)
    project.write("half.ecs", half)
    (error,) = project.errors(f'import "half.ecs"; {half}')
    assert f"limit of {limit}" in error


def test_the_manual_states_every_limit(project):
    table = (project.root / "docs/schema.md").read_text(encoding="utf-8").split("## Limits")[1]
    stated = re.findall(r"\d[\d,]*\d|2(?= MiB)", "".join(re.findall(r"(?m)^\|.*\|(.*\|)$", table)))
    figures = [f"{value:,}" for name, value in vars(limits).items() if name.isupper()]
    assert sorted(stated) == sorted(["2", *figures[1:]])
    assert limits.SOURCE_BYTES == 2 << 20


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs POSIX")
def test_an_endless_input_is_not_waited_for(project):
    os.mkfifo("pipe")
    assert project.errors('import "pipe"; import "/dev/zero";') == [
        "1:8: 'pipe' is not a regular file",
        "1:23: '/dev/zero' is not a regular file",
    ]
    assert "past the limit of 2 MiB" in project.mortise("check", "/dev/zero")[1]


def test_a_chain_of_import_diamonds_reads_each_file_once(project):
    for n in range(100):
        project.write(f"{n}.ecs", f'tag T{n}; import "{n + 1}.ecs"; import "./{n + 1}.ecs";')
    project.write("100.ecs", "")
    assert "GAME_MASK_BITS = 100" in project.generate('world game; import "0.ecs";')[0]


@pytest.mark.parametrize("specifier", ["flaot", "struct Nope", "key<Nope>"])
def test_a_bad_type_is_looked_into_once_for_all_its_fields(project, monkeypatch, specifier):
    searches = []
    monkeypatch.setattr("mortise.check.field_types.did_you_mean", lambda word, _names: searches.append(word))
    assert len(project.errors(f"struct A {{ {specifier} a, b, c; }}")) == len(searches) == 1


def test_a_message_stays_short(project):
    report = project.refusal(f"struct A {{ {'long ' * 1000}x; }} tag {'A' * 60}; query Q {{ {'A' * 59}; }}")
    assert max(map(len, report.splitlines())) < 250
    assert "did you mean" not in report


@pytest.mark.parametrize("shape", DEEP)
def test_deep_nesting_is_refused_without_recursing(project, shape):
    (error,) = project.errors(f"world game; {DEEP[shape]}")
    assert "limit of 32 levels" in error


def test_too_many_files(project):
    for n in range(limits.FILES):
        project.write(f"{n}.ecs", f'import "{n + 1}.ecs";')
    (error,) = project.errors('world game; import "0.ecs";')
    assert "limit of 256 files" in error


def test_the_deepest_and_longest_expressions_are_evaluated(project):
    deepest = "0|0^0&0<<0+0*(" * limits.NESTING + "0" + ")" * limits.NESTING
    _, source = project.generate(f"world game; struct A {{ int x = {deepest}, y = 0{'+1' * 5000}; }}")
    assert ".y = 5000," in source


def test_a_report_stays_short(project):
    report = project.refusal("world game; struct A {" + numbered("nothing x{n};", 1000) + "}")
    assert report.count(": error: ") == limits.ERRORS_SHOWN
    assert report.endswith("mortise: stopped after 20 errors\n")
    assert max(map(len, report.splitlines())) < 250


def test_a_long_cycle_is_one_short_error(project):
    ring = numbered("struct S{n} {{ S{next} s; }}", 7999) + "struct S7999 { S0 s; }"
    (error,) = project.errors(f"world game; {ring}")
    assert "(S0 -> S1 -> S2 -> S3 -> ... -> S7997 -> S7998 -> S7999 -> S0)" in error
