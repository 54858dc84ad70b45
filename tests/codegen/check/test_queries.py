"""What each form of term matches and hands out."""

import re

import pytest

SCHEMA = """world game; component A [direct, tracked] { int x; } component P { int x; }
component Count [direct] { int x; } tag T; tag Off [excluded];"""
SKIP = "OFF WITHOUT"


@pytest.mark.parametrize(
    ("terms", "members", "asks", "parameters"),
    [
        ("", [], [SKIP], "const GameWorld *w"),
        ("A;", ["GameA *a"], ["A WITH", SKIP], "GameWorld *w"),
        ("const P;", ["const GameP *p"], ["P WITH SLOTS", SKIP], "const GameWorld *w"),
        ("optional P;", ["GameP *p"], [SKIP, "P OPTIONAL SLOTS"], "GameWorld *w"),
        ("with P; without A; T;", [], ["P WITH", "T WITH", "A WITHOUT", SKIP], "const GameWorld *w"),
        ("Off;", [], ["OFF WITH"], "const GameWorld *w"),
        ("optional Off;", ["bool off"], ["OFF OPTIONAL"], "const GameWorld *w"),
        ("Count;", ["GameCount *count_"], ["COUNT WITH", SKIP], "GameWorld *w"),
        ("changed A;", ["const GameA *a"], ["A WITH CHANGED", SKIP], "const GameWorld *w, MrtTick since"),
        ("changed A; A;", ["GameA *a"], ["A WITH CHANGED", SKIP], "GameWorld *w, MrtTick since"),
        ("optional A; changed A;", ["GameA *a"], [SKIP, "A OPTIONAL CHANGED"], "GameWorld *w, MrtTick since"),
    ],
)
def test_terms(project, terms, members, asks, parameters):
    header, _ = project.generate(f"{SCHEMA} query Q {{ {terms} }}")
    body = re.search(r"(?s)struct GameQ \{\n(.*?)\}", header)[1]
    assert re.findall(r"    (.*?);", body) == ["MrtEntity entity", *members, "MrtiCursor cursor"]
    table = re.findall(r"\{GAME_ID_(.*)\},", header)
    assert [" ".join(re.findall(r"[A-Z]+", row.replace("MRTI_", ""))) for row in table] == asks
    assert f"GameQ game_q_begin({parameters})" in header
