"""Any input is either refused at a place, or gives code that compiles and runs.

For a long run, which also uses the sanitizers:
MORTISE_FUZZ_SECONDS=600 MORTISE_FUZZ_SEED=1000 python3 -m pytest -s tests/codegen/test_fuzz.py
"""

import os
import random
import re
import shutil
from collections import Counter
from pathlib import Path

import pytest
from random_schemas import RandomSchema, damaged

from mortise.check import attributes

SECONDS = float(os.environ.get("MORTISE_FUZZ_SECONDS", "0"))
FIRST_SEED = int(os.environ.get("MORTISE_FUZZ_SEED", "0"))
QUICK_SEEDS = 12
MUTANTS = 20
SANITIZE = ("-fsanitize=address,undefined", "-fno-sanitize-recover=all") if SECONDS else ()
COMPILERS = [([c], [cpp]) for c, cpp in (("gcc", "g++"), ("clang", "clang++")) if shutil.which(cpp)]
ERROR = re.compile(r"(?m)^(\w+\.ecs):(\d+):\d+: error: \S")

PROGRAM = """#include "game.h"
int puts(const char *text);
%(functions)s
#define REQUIRE(condition) if (!(condition)) return puts(#condition), 1
static char patch[1 << 20];
int main(void)
{
    MrtWorldDesc desc = {.capacity = 100};
    %(World)s *a = %(game)s_world_create(&desc), *b = %(game)s_world_create(&desc);
    REQUIRE(a && b);
    %(Mask)s all = {{0}};
    const MrtType *type;
    for (MrtId id = 0; (type = %(game)s_world_type(a, id)) && type->role < MRT_ROLE_SINGLETON; id++)
        if (!type->group)
            all = %(game)s_mask_with(all, id);
    REQUIRE(%(game)s_entity_spawn(a, all, 3, NULL) == MRT_OK);
%(spawns)s
    REQUIRE(!%(game)s_world_validate(a));
    size_t size;
    REQUIRE(%(game)s_world_make_patch(b, a, patch, sizeof patch, &size) == MRT_OK);
    REQUIRE(%(game)s_world_apply_patch(b, patch, size) == MRT_OK);
    REQUIRE(!%(game)s_world_validate(b) && %(game)s_world_hash(a) == %(game)s_world_hash(b));
    REQUIRE(%(game)s_world_save(a, "world.sav") == MRT_OK);
    REQUIRE(%(game)s_world_load(b, "world.sav") == MRT_OK);
    REQUIRE(!%(game)s_world_validate(b));
    REQUIRE(%(game)s_world_hash(a) == %(game)s_world_hash(b));
    a = %(game)s_world_adopt(%(game)s_world_base(a), NULL, &(MrtLoadDesc){.refuse_drops = true});
    REQUIRE(%(game)s_world_from(%(game)s_world_base(a)) && !%(game)s_world_validate(a));
    REQUIRE(%(game)s_world_hash(a) == %(game)s_world_hash(b));
    %(game)s_world_destroy(a);
    %(game)s_world_destroy(b);
    puts("same");
}
"""


def program(header):
    """Defines the functions that the header leaves to the user, and takes a world through a patch and a save."""
    world, prefix = re.search(r"(?m)^(\w+) \*(\w+)_world_create\(const MrtWorldDesc", header).groups()
    declared = re.findall(r"(?m)^/// You define this.*\n(\w+) (\w+)\(const \w+ \*(parent|value)", header)
    bodies = {
        "parent": "(const {0} *a, const {0} *b) {{ return a ? *b : *a; }}",
        "value": "(const {0} *a) {{ return *a; }}",
    }
    functions = "\n".join(f"{type_} {name}{bodies[first].format(type_)}" for type_, name, first in declared)
    # A type's capacity may be as low as 3, so each prefab gets an empty world.
    spawns = "".join(
        f"    REQUIRE(!mrt_is_null({call}(b, NULL)) && {call}_many(b, NULL, 2, NULL) == MRT_OK);\n"
        f"    REQUIRE(!{prefix}_world_validate(b) && {prefix}_world_clear(b) == MRT_OK);\n"
        for call in re.findall(r"(?m)^static inline MrtEntity (\w+_spawn)\([^)]*\);", header)
    )
    names = {"World": world, "Mask": world[:-5] + "Mask", "game": prefix}
    return PROGRAM % {**names, "functions": functions, "spawns": spawns}


def faulty_lines(project):
    """The file and line of each error in game.ecs. Only a file that is not text has no place to name."""
    status, report = project.mortise("explain", "game.ecs")
    if status == 0:
        assert " error: " not in "".join(re.findall(r"(?m)^\S.*", report))
        return set()
    assert status == 1
    if report.startswith("mortise: error: cannot read 'game.ecs': it "):
        return {("game.ecs", 1)}
    assert ERROR.match(report), report
    return {(name, int(line)) for name, line in ERROR.findall(report)}


def accepted_after_repairs(project, files):
    """Renames or drops what is refused, so that the odd items beside it get through."""
    lines = {name: text.split("\n") for name, text in files.items()}
    for _ in range(6):
        for name in files:
            project.write(name, "\n".join(lines[name]))
        faults = faulty_lines(project)
        if not faults:
            return True
        for name, number in faults:
            line = lines[name][number - 1]
            renamed = re.sub(r" \w+", f" Renamed{number}{name[0]}", line, count=1)
            lines[name][number - 1] = renamed if line.endswith("{") else ""
    return False


def compiled_header(project):
    """Checks that game.ecs gives the same code twice, and that it compiles. None if it has no world."""
    if "has no 'world' line" in project.mortise("generate", "game.ecs", "-o", "first")[1]:
        return None
    assert project.mortise("generate", "game.ecs")[0] == 0
    header, source = (Path(f"game.{suffix}").read_bytes().decode() for suffix in "hc")
    assert [header, source] == [Path(f"first/game.{suffix}").read_bytes().decode() for suffix in "hc"]
    for pair in COMPILERS:
        project.assert_compiles(compilers=pair)
    return header


def try_mutants(project, generator, counts):
    text, survivor = Path("game.ecs").read_bytes().decode(), None
    for mutant in (damaged(text, generator) for _ in range(MUTANTS)):
        project.write("game.ecs", mutant)
        counts["mutants"] += 1
        if not faulty_lines(project):
            counts["mutants accepted"] += 1
            survivor = mutant
    # What `include` and `extern` bring in is the user's to get right.
    part = Path("part.ecs").read_bytes().decode()
    if SECONDS and survivor and "outside.h" not in text + part and b"include" not in survivor:
        project.write("game.ecs", survivor)
        counts["mutants compiled"] += bool(compiled_header(project))


FOUND = {
    "no stored type": "const size = 1;",
    "counted elements with no saved field": "struct Handle { void *address; }"
    "component Open { Handle handles[3] [count = used]; int used = 1; }",
}


@pytest.mark.parametrize("name", FOUND)
def test_an_odd_schema_survives_a_save(project, run_program, name):
    header, _ = project.generate(f"world game; {FOUND[name]}")
    project.write("main.c", program(header))
    assert run_program("-O2", "main.c", "game.c", flags=SANITIZE) == "same\n"


def test_random_schemas_use_every_attribute():
    unused = {(kind, name) for kind, names in attributes.ALLOWED.items() for name in names}
    for seed in range(200):
        text = "\n".join(RandomSchema(random.Random(seed), ["x"]).files.values())
        for kind, name in list(unused):
            start = {"field": r"^\s*\w", "enum value": r"^\s*value"}.get(kind, rf"\b{kind} ")
            if re.search(rf"(?m){start}[^{{;\n]*(\[|, ){name}\b", text):
                unused.remove((kind, name))
    assert not unused


def seeds():
    start, seed = sum(os.times()[:4]), FIRST_SEED
    while sum(os.times()[:4]) - start < SECONDS or seed < FIRST_SEED + QUICK_SEEDS:
        yield seed
        seed += 1


@pytest.mark.skipif(not COMPILERS, reason="needs gcc or clang")
def test_random_schemas(project, run_program, capsys):
    sample = "".join(project.generate((project.root / "tests/codegen/schemas/pasted.ecs").read_bytes()))
    identifiers = sorted(set(re.findall(r"\b[A-Za-z_]\w*", sample)))
    counts = Counter()
    for seed in seeds():
        generator = random.Random(seed)
        counts["made"] += 1
        try:
            files = RandomSchema(generator, identifiers).files
            if header := accepted_after_repairs(project, files) and compiled_header(project):
                counts["compiled"] += 1
                if counts["compiled"] % 6 == 0:
                    project.write("main.c", program(header))
                    assert run_program("-O2", "main.c", "game.c", flags=SANITIZE) == "same\n"
                    counts["run"] += 1
            try_mutants(project, generator, counts)
        except Exception as error:
            raise AssertionError(f"seed {seed} failed, and left its files in {Path.cwd()}") from error
    assert counts["compiled"] > counts["made"] / 2
    if SECONDS:
        with capsys.disabled():
            print(dict(counts))
