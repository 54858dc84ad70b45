"""`mortise dump` and `mortise diff` on real saves, and on damaged ones, with the runtime as the judge."""

import io
import json
import os
import random
import re
import struct
import subprocess
import sys
from typing import NamedTuple

import pytest
from project import ROOT, run

from mortise.cli import main
from mortise.saves import as_json, as_text
from mortise.saves.compare import differences
from mortise.saves.cursor import SaveError
from mortise.saves.envelope import checksum
from mortise.saves.reader import read_save

FOLDER = ROOT / "tests/build/saves"
FORMAT1 = ROOT / "tests/c/saves/format1.sav"
FORMAT2 = ROOT / "tests/c/saves/format2.sav"
MUTANTS = int(os.environ.get("MORTISE_SAVE_MUTANTS", "500"))


class Case(NamedTuple):
    name: str
    code: dict
    lines: list


def read_cases():
    for text in (FOLDER / "cases.txt").read_text(encoding="utf-8").split("\n== ")[1:]:
        name, *lines = text.strip().splitlines()
        code = dict(line.split(":", 1) for line in lines if line[1] == ":")
        yield Case(name, code, [line for line in lines if line[1] != ":"])


CASES = [*read_cases()]


class Saves:
    """Both saves of every case, and the hashes that the runtime gave their worlds."""

    def __init__(self, project, folder):
        self.folder, self.program = folder, folder / "main"
        steps = [
            f'{{ start(); {case.code.get(side, "")} save(argv[{argument}], "{number}"); }}\n'
            for number, case in enumerate(CASES)
            for argument, side in enumerate("AB", 1)
        ]
        (folder / "cases.h").write_text("".join(steps), encoding="utf-8")
        project.mortise("generate", FOLDER / "game.ecs", "-o", folder)
        project.compile(f"-I{folder}", FOLDER / "main.c", folder / "game.c", "-lm", "-o", self.program)
        paths = [path for case in CASES for path in self.of(case.name)]
        self.hashes = dict(zip(paths, map(int, run(self.program, folder / "A", folder / "B").split())))
        self.plain = paths[0]

    def of(self, name):
        number = [case.name for case in CASES].index(name)
        return self.folder / f"A{number}", self.folder / f"B{number}"


@pytest.fixture(scope="module")
def saves(project, tmp_path_factory):
    return Saves(project, tmp_path_factory.mktemp("saves"))


@pytest.fixture
def mortise(capfd):
    """Returns the exit status, the output and the errors."""
    return lambda *arguments: (main([*map(str, arguments)]), *capfd.readouterr())


def strict_json(text):
    def refuse(constant):
        raise ValueError(constant)

    assert text.isascii() and not re.search(r"(?<!\\)\\udc", text)
    return json.loads(text, parse_constant=refuse)


def sealed(contents, format_=2):
    """A save with a right size and checksum."""
    data = b"MORTISE\x1a" + struct.pack("<IQ", format_, len(contents) + 28) + contents
    return data + checksum(format_, data)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_diff_lists_every_difference(saves, mortise, case):
    a, b = saves.of(case.name)
    status, output, errors = mortise("diff", a, b)
    assert (output.splitlines(), errors) == (case.lines, "")
    assert status == (saves.hashes[a] != saves.hashes[b])
    assert len(mortise("diff", b, a)[1].splitlines()) == len(case.lines)
    assert mortise("diff", b, b) == (0, "", "")
    assert int(strict_json(mortise("dump", "--json", b)[1])["hash"], 16) == saves.hashes[b]


def test_the_text_dump(saves, mortise):
    """dump.txt ends inside the schema, once that has shown each form of field."""
    status, output, _ = mortise("dump", saves.plain)
    expected = (FOLDER / "dump.txt").read_text().replace("HASH", f"{saves.hashes[saves.plain]:#018x}")
    assert (status, output[: len(expected)]) == (0, expected)


def test_json_loses_nothing(saves, mortise):
    def dumped(case):
        return strict_json(mortise("dump", "--json", saves.of(case)[1])[1])

    def position(case):
        return [*dumped(case)["entities"]["0:1"]["Body"]["position"].values()]

    assert repr(position("minus zero and the extremes")) == "[3.4028235e+38, -0.0, '-inf']"
    assert position("the payload of a NaN") == ["nan", "nan:7f800001", 0]
    assert dumped("a singleton")["singletons"] == {"Clock": {"frame": str(2**64 - 1)}}
    name = dumped("texts")["entities"]["0:1"]["Name"]
    assert name == {"text": "Ada", "code": "ab\0z", "title": ["\33[2J", 255, '"\n']}
    assert dumped("one number for two strings")["strings"] == ["Ada", "\x9b\u202e"]


def test_two_schemas_are_compared_by_what_both_declare(saves, mortise, tmp_path):
    data = saves.of("floats are exact")[1].read_bytes()[20:-8]
    for old, new in [(b"Frozen\0", b"Asleep\0"), (b"mass\0", b"heft\0"), (b"frame\0\3", b"frame\0\2")]:
        data = data.replace(old, new)
    (tmp_path / "other").write_bytes(sealed(data))
    status, output, _ = mortise("diff", saves.plain, tmp_path / "other")
    assert status == 1
    assert output.splitlines() == [
        "schema Body.fields.mass: double -> absent",
        "schema Body.fields.heft: absent -> double",
        "schema Frozen: {.role = tag, .fields = {}} -> absent",
        "schema Clock.fields.frame: uint64_t -> int64_t",
        "schema Asleep: absent -> {.role = tag, .fields = {}}",
        "entity 0:1 Body.position.x: 1 -> 1.0000001",
    ]


def test_unrelated_schemas_and_formats_differ(saves, mortise):
    status, output, errors = mortise("diff", FORMAT1, saves.plain)
    assert (status, errors) == (1, "")
    assert "entity 1:1 Pose.position.x: 2 -> 0" in output.splitlines()


def test_other_bytes_for_the_same_world_are_one_difference(saves, mortise, tmp_path):
    (tmp_path / "other").write_bytes(sealed(saves.plain.read_bytes()[20:-8] + b"NEXT\0" + bytes(8)))
    status, output, _ = mortise("diff", saves.plain, tmp_path / "other")
    assert status == 1 and re.fullmatch(r"hash: 0x\w{16} -> 0x\w{16}\n", output)


# ---- Files that are refused, or that claim to be huge ----

END = b"\xff" * 4


def u32(*numbers):
    return struct.pack(f"<{len(numbers)}I", *numbers)


def section(tag, body, name=b""):
    return tag + name + b"\0" + struct.pack("<Q", len(body)) + body


def forged(types, values=b"", more=b""):
    """A save with no strings or entities. A type is its role and its fields, each without its name."""
    description = u32(len(types))
    for number, (role, *fields) in enumerate(types):
        description += b"T%d\0%c\0" % (number, role) + u32(len(fields))
        description += b"".join(b"f%d\0" % at + field for at, field in enumerate(fields))
    core = section(b"STRS", u32(0)) + section(b"ENTS", u32(0, 0, 0) + END) + section(b"VALS", values)
    return sealed(description + core + more)


def struct_field(number, *lengths):
    return b"\x09\0%c" % len(lengths) + u32(*lengths, number)


SINGLETON, STRUCT, EVENT = 3, 5, 9
BYTE = b"\3\1\0"
REFUSED = {
    "it is empty": lambda good: b"",
    "it is not a Mortise save": lambda good: b"\x89PNG\r\n\x1a\n" + good[8:],
    "it is truncated inside its header": lambda good: good[:10],
    "it is truncated: it has 100 of its": lambda good: good[:100],
    "it is truncated: it has 20 of its 17,179,869,184": lambda good: good[:12] + u32(0, 4),
    "and a save is at most 16 GiB": lambda good: good[:12] + END + END + good[20:],
    "there is more after its end": lambda good: good + b"\n",
    "its checksum is wrong": lambda good: good.replace(b"Ada", b"Ida"),
    "it is in format 3": lambda good: good[:8] + u32(3) + good[12:],
    r"cannot read: \x1b[2J": lambda good: sealed(good[20:-8] + section(b"\x1b[2J", b"1")),
    "an array has more items than bytes": lambda good: sealed(END),
    "nest deeper than the limit": lambda good: forged([(SINGLETON, struct_field(0))]),
    "limit of 128 levels": lambda good: forged([(SINGLETON, b"\3\1\xff" + u32(*[1] * 255))], b"\0"),
    "larger than the limit of 1 GiB": lambda good: forged([(SINGLETON, b"\3\1\2" + END + END)]),
    "a part is longer than what holds it": lambda good: forged(
        [(EVENT, BYTE)], more=section(b"SENT", END + b"\0", b"T0")
    ),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_bad_file_is_refused_in_one_line(saves, mortise, tmp_path, cause):
    bad = tmp_path / "bad\n.sav"
    bad.write_bytes(REFUSED[cause](saves.plain.read_bytes()))
    status, output, errors = mortise("dump", bad)
    assert (status, output) == (1, "")
    assert re.fullmatch(rf"mortise: error: cannot read '.*bad\?.sav': .*{re.escape(cause)}.*\n", errors)
    assert mortise("diff", saves.plain, bad) == mortise("diff", bad, saves.plain) == (2, "", errors)


def test_a_path_that_is_no_file_is_refused(mortise, tmp_path):
    assert mortise("dump", tmp_path) == (1, "", f"mortise: error: cannot read '{tmp_path}': Is a directory\n")
    assert mortise("diff", FORMAT1, tmp_path / "gone")[0] == 2


def test_values_that_take_no_bytes_take_no_time(mortise, tmp_path):
    doubling = [(STRUCT, *[struct_field(number + 1, 2**30)] * 2) for number in range(2, 60)]
    types = [(EVENT,), (SINGLETON, struct_field(2), BYTE), *doubling, (STRUCT,)]
    (tmp_path / "huge").write_bytes(forged(types, b"\7", section(b"SENT", END, b"T0")))
    save = json.loads(mortise("dump", "--json", tmp_path / "huge")[1])
    assert (save["events"], save["singletons"]) == ({"T0": 2**32 - 1}, {"T1": {"f1": 7}})


def test_the_deepest_value_is_printed_and_compared(mortise, tmp_path):
    types = [(SINGLETON, struct_field(1)), *((STRUCT, struct_field(n + 1)) for n in range(1, 126))]
    for name in "ab":
        (tmp_path / name).write_bytes(forged([*types, (STRUCT, BYTE)], name.encode()))
    assert mortise("diff", tmp_path / "a", tmp_path / "b")[1] == f"singletons T0{'.f0' * 127}: 97 -> 98\n"
    assert ".f0 = 97}" in mortise("dump", tmp_path / "a")[1]
    assert '"f0": 97}' in mortise("dump", "--json", tmp_path / "a")[1]


def mutant_of(data, choices):
    """Most changes fall in the sections, where few of them are noticed at once."""
    contents = bytearray(data[20:-8])
    start = choices.choice([0, *[max(contents.find(b"STRS"), 0)] * 3])
    for _ in range(choices.choice([1, 1, 1, 2, 4])):
        at = choices.randrange(start, len(contents))
        flipped = bytes([contents[at] ^ 1 << choices.randrange(8)])
        new = choices.choice([flipped, flipped, flipped, b"\0", b"\1", END, u32(2**31 - 1), b""])
        contents[at : at + max(len(new), 1)] = new
    return sealed(bytes(contents), data[8])


def read_and_print(data):
    """The save, or None if it is refused."""
    try:
        save = read_save(io.BytesIO(data))
    except SaveError as error:
        assert str(error).isprintable()
        return None
    assert "".join(as_text.lines_of(save)).isprintable()
    strict_json("\n".join(as_json.lines_of(save)))
    return save


def test_dump_reads_every_section_of_the_frozen_save_of_format_2(mortise):
    tags = [b"STRS", b"ENTS", b"VALS", b"TREE", b"ORDR", b"LIST", b"KEYS", b"LINK", b"SENT"]
    assert [tag for tag in tags if tag not in FORMAT2.read_bytes()] == []
    status, text, _ = mortise("dump", FORMAT2)
    assert status == 0
    expected = [
        '.words = {"déjà", "vu"}',
        ".kind = attack, .attack = entity 2:3",
        "Scene {.children = {entity 1:3, entity 2:3}}",
        "Path {{1, 2}, {3, 4}, {5, 6}}",
        "Health {.points = 50, .armour = 169}",
        "{.amount = -2}",
        "{.victim = entity 1:3, .amount = 1.5}",
    ]
    assert [part for part in expected if part not in text] == []


def test_mutants_of_format_1_are_read_or_refused():
    choices, original = random.Random(1), read_and_print(FORMAT1.read_bytes())
    mutants = [read_and_print(mutant_of(FORMAT1.read_bytes(), choices)) for _ in range(MUTANTS // 2)]
    changed = [any(differences(original, mutant)) for mutant in mutants if mutant]
    assert len(mutants) // 10 < sum(changed) <= len(changed) < len(mutants)


def test_mutants_differ_exactly_when_their_hashes_do(saves, tmp_path):
    choices, sources = random.Random(2), [saves.of(name)[1] for name in ("tree order", "a hole", "regions")]
    originals = {source: read_and_print(source.read_bytes()) for source in sources}
    mutants = {}
    for number in range(MUTANTS):
        source, path = choices.choice(sources), tmp_path / str(number)
        path.write_bytes(mutant_of(source.read_bytes(), choices))
        mutants[path] = source, read_and_print(path.read_bytes())
    loaded = 0
    for (path, (source, mutant)), answer in zip(
        mutants.items(), run(saves.program, "--again", *mutants).split()
    ):
        paths = {each.path for each in differences(originals[source], mutant)} if mutant else None
        if answer == "refused":
            continue
        loaded += 1
        assert mutant, f"the runtime loads mutant {path.name}"
        again = read_save(io.BytesIO(path.read_bytes()))
        assert again.hash == int(answer)
        changed = again.hash != saves.hashes[source]
        assert bool({each.path for each in differences(originals[source], again)} - {"hash"}) == changed
        assert paths - {"hash"} or not changed
    assert MUTANTS // 10 < loaded < MUTANTS


# ---- As a process ----


def process(*arguments, **options):
    """With no site packages, and so no Jinja2, and with a locale that knows only ASCII."""
    environment = {"PYTHONPATH": str(ROOT / "codegen"), "LC_ALL": "C", "PYTHONIOENCODING": "ascii"}
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "env": environment, **options}
    return subprocess.run([sys.executable, "-B", "-S", *arguments], check=False, **options)


def test_dump_reads_a_pipe_and_needs_no_jinja2():
    result = process(
        "-X", "importtime", ROOT / "codegen/bin/mortise", "dump", "/dev/stdin", input=FORMAT1.read_bytes()
    )
    assert result.returncode == 0 and "café.obj".encode() in result.stdout
    assert b"mortise.saves.reader" in result.stderr and b"jinja2" not in result.stderr


@pytest.mark.parametrize("command", [[ROOT / "codegen/bin/mortise"], ["-m", "mortise"]])
def test_a_closed_pipe_is_quiet(command):
    reading, writing = os.pipe()
    os.close(reading)
    with open(writing, "wb") as pipe:
        assert process(*command, "dump", FORMAT1, stdout=pipe).stderr == b""


def test_a_full_disk_is_trouble(saves):
    with open("/dev/full", "wb") as full:
        result = process("-m", "mortise", "diff", FORMAT1, saves.plain, stdout=full)
    assert result.returncode == 2
    assert result.stderr == b"mortise: error: cannot write the output: No space left on device\n"
