"""Files as people save them, doc comments, and imports."""

import os
import sys
from pathlib import Path

import pytest

SCHEMA = 'world game;\n/// Température\ncomponent A {\n    string s = "x"; // é\n}\n'


@pytest.mark.parametrize(
    "data",
    [
        SCHEMA.replace("\n", "\r\n").encode(),
        SCHEMA.replace("\n", "\r").encode(),
        SCHEMA.replace("    ", "\t").replace(" ", "\xa0").rstrip().encode(),
        *(
            SCHEMA.encode(name)
            for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
        ),
    ],
    ids=range(9),
)
def test_line_ends_and_encodings_change_nothing(project, data):
    assert project.generate(data) == project.generate(SCHEMA)


def test_text_in_an_unknown_encoding_is_not_guessed(project):
    assert project.errors(SCHEMA.replace('"x"', '"é"').encode("cp1252")) == [
        "4:16: this text is not UTF-8, so its meaning is uncertain; save the file as UTF-8"
    ]


@pytest.mark.parametrize(
    ("data", "cause"),
    [(SCHEMA.encode("utf-16")[:-1], "it looks like UTF-16 but is damaged"), (b"\x7fELF\0\0", "it holds NUL")],
)
def test_a_file_that_is_not_text(project, data, cause):
    assert project.refusal(data).startswith(f"mortise: error: cannot read 'game.ecs': {cause}")


def test_doc_comments_reach_what_they_describe(project):
    header, _ = project.generate("""world game;
        //// A rule, and no documentation.
        /**
         * Two
         * lines.
         */
        struct A {
            int x; ///< After x.
            /// Before y\u200c \u202e.
            int y;
        }""")
    assert (
        "\n\n/// Two\n/// lines.\ntypedef struct GameA {\n"
        "    /// After x.\n    int x;\n    /// Before y\u200c .\n    int y;\n}"
    ) in header


def test_an_import_stands_in_place_and_counts_once(project):
    project.write("lib/b.ecs", 'tag B; import "c.ecs";')
    project.write("lib/c.ecs", 'import "b.ecs"; tag C;')
    header, _ = project.generate('world game; tag A; import "lib\\b.ecs"; tag D; import "./lib/c.ecs";')
    assert "_A = 0,\n    GAME_ID_B = 1,\n    GAME_ID_C = 2,\n    GAME_ID_D = 3,\n" in header


def test_imports_are_sought_beside_the_file_then_by_option_then_in_stock(project, monkeypatch, tmp_path):
    monkeypatch.setattr("mortise.parse.loader.shipped_folder", lambda _name: tmp_path / "stock")
    places = {".": "Beside", "first": "First", "second": "Second", "stock": "Stock"}
    for folder, tag in places.items():
        project.write(f"{folder}/common.ecs", f"tag {tag};")
    for folder, tag in places.items():
        header, _ = project.generate('world game; import "common.ecs";', "-I", "first", "-Isecond")
        assert f"GAME_ID_{tag.upper()} = 0" in header
        os.remove(f"{folder}/common.ecs")


@pytest.mark.parametrize(
    ("name", "error"),
    [
        ("comon.ecs", "1:20: cannot find 'comon.ecs'; did you mean 'common.ecs'?"),
        ("lib/a.ecs", "1:20: cannot find 'lib/a.ecs'; put it beside this file, or name its folder with -I"),
        ("game.ecs", "1:20: this file imports itself"),
        ("common.ecs", "common.ecs:1:7: an imported file cannot have a 'world' line"),
    ],
)
def test_a_bad_import(project, name, error):
    project.write("common.ecs", "world common;")
    (found,) = project.errors(f'world game; import "{name}";')
    assert found.startswith(error)


@pytest.mark.parametrize(
    "locale",
    [
        {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"},
        {"LC_ALL": "POSIX"},
        {"LC_ALL": "de_DE.ISO-8859-1", "PYTHONUTF8": "0"},
    ],
    ids=lambda locale: locale["LC_ALL"],
)
def test_no_locale_changes_the_output(project, locale):
    project.write("données/été.ecs", '/// Größe\nstruct A { float x = 1234.5; string s = "é"; }')
    expected = project.generate('world game; import "données/été.ecs";', name="forêt")
    command = [sys.executable, project.launcher, "generate", "forêt.ecs", "-o", "là", "--depfile", "d"]
    project.succeed(command, env=os.environ | locale)
    assert tuple(Path("là/forêt" + suffix).read_bytes().decode() for suffix in (".h", ".c")) == expected
    assert "données/été.ecs".encode() in Path("d").read_bytes()


def test_accents_in_text_are_utf8_whatever_the_file_is(project):
    schema = 'world game; struct A { string s = "é😀"; }'
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-32"):
        assert r'"\303\251\360\237\230\200"' in project.generate(schema.encode(encoding))[1]


@pytest.mark.parametrize(
    "arguments",
    [
        ["check", "{}.ecs"],
        ["check", "{}/bad.ecs"],
        ["generate", "game.ecs", "-o", "{}/bad.ecs"],
        ["check", "game.ecs", "--{}"],
    ],
    ids=["missing", "wrong", "unwritable", "usage"],
)
def test_a_path_or_an_argument_reaches_a_message_as_one_clean_line(project, capsys, arguments):
    name = "a\nb\x1b[2J\u2028c"
    project.write("game.ecs", "world game;")
    project.write(f"{name}/bad.ecs", "flaot")
    try:
        _, report = project.mortise(*(word.format(name) for word in arguments))
    except SystemExit:
        report = capsys.readouterr().err
    assert "a?b?[2J?c" in report
    assert report.replace("\n", "").isprintable()


def test_a_schema_that_is_not_there(project):
    project.write("game.ecs", "")
    status, report = project.mortise("check", "gmae.ecs")
    assert status == 1
    assert (
        report
        == "mortise: error: cannot read 'gmae.ecs': No such file or directory; did you mean 'game.ecs'?\n"
    )
