"""The `unique` and `indexed` attributes. What they refuse is in schemas/refused.txt."""

import re

import pytest
from test_liveness import header_and_report


@pytest.mark.parametrize("word", ["unique", "indexed"])
def test_a_constant_of_the_name_keeps_its_meaning_as_a_length(project, word):
    schema = f"enum E {{ a, b, {word} }} component C {{ int a[4] [{word}]; int key [{word} = true]; }}"
    header, report = header_and_report(project, schema)
    assert "int a[4][2];" in header and "find_by_a(" not in header and "find_by_key(" in header
    assert report.count(f"warning: this is a length, because a constant is named '{word}'") == 1


def test_no_call_gives_a_writable_pointer(project):
    header, _ = header_and_report(
        project,
        """component Cell [hooks, tracked] { int tile [indexed]; } hierarchy Scene;
        query A { const Cell; } query B { optional const Cell; } query C { changed Cell; }""",
    )
    assert "const GameCell *" in header and "cell_edit" not in header
    assert not re.search(r"(?<!const )GameCell \*", header)


def test_a_declared_name_takes_precedence(project):
    header, _ = header_and_report(
        project,
        "component Cell { int get [indexed]; } component CellFindBy { int x; } struct CellIter { int x; }",
    )
    assert "MrtEntity game_cell_find_by_get_(" in header and "GameCellIter_ game_cell_begin_by_get(" in header
