"""Input past a limit is refused by name, and input at a limit works."""

import pytest

from mortise import limits


def numbered(pattern, count):
    return "".join(pattern.format(n=n, next=n + 1) for n in range(count))


PAST = {
    "2 MiB": " " * limits.SOURCE_BYTES,
    "128 characters": f"tag {'A' * 129};",
    "4,096 components, tags and transforms": numbered("tag T{n};", 4097),
    "16,384 declarations": numbered("query Q{n}{{}}", 16384),
    f"{limits.HIERARCHIES} hierarchies": numbered("hierarchy H{n};", limits.HIERARCHIES + 1),
    "64 excluded tags": numbered("tag T{n} [excluded];", 65),
    "64 terms": numbered("tag T{n};", 65) + "query Q {" + numbered("T{n};", 65) + "}",
    "4,095 bytes": f'struct A {{ string s = "{"x" * 4096}"; }}',
    "16,777,216 values": "struct A { char a[4096][4097]; }",
    "65,536 values": "struct A { quat a[100000]; }",
    "262,144 values in all": numbered("struct S{n} {{ quat a[30000]; }}", 5),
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
