"""The values that constants and lists in braces come to."""

import functools
import operator
import random
import re

import pytest

TYPES = 'enum E { a, b = 5 } struct Named { char text[4] = "abc"; int n = 2; }'


@pytest.mark.parametrize(
    ("field", "spelled"),
    [
        ("int x = +3", "3"),
        ("int x = {{7}}", "7"),
        ("int x = 6 ^ 3 | 8 >> 1 & 7", "5"),
        ("signed long long int x = -1", "-1"),
        ("int x = {}", None),
        ("int x = 1 + b", "6"),
        ("uint32_t x = -1u", "4294967295u"),
        ("char x = '\\101'", "'A'"),
        ("E x = a", None),
        ("E x = 5", "GAME_E_B"),
        ("mat4 x = {0}", None),
        ("Named x = {0}", "{.n = 2}"),
        (r'char x[4] = "\u00e9"', r'"\303\251"'),
    ],
)
def test_a_default(project, field, spelled):
    _, source = project.generate(f"world game; {TYPES} struct A {{ {field};; }};")
    assert re.findall(r"(?m)^    \.x = (.*),$", source) == [spelled] * bool(spelled)


@pytest.mark.parametrize("seed", range(5))
def test_an_enum_takes_exactly_the_unions_of_its_values(project, seed):
    flags = random.Random(seed).sample(range(-16, 16), 4)
    values = ", ".join(f"v{n} = {flag}" for n, flag in enumerate(flags))
    for number in range(-16, 16):
        project.write("game.ecs", f"enum E {{ {values} }} struct A {{ E e = {number}; }}")
        union = functools.reduce(operator.or_, (flag for flag in flags if flag & number == flag), 0)
        assert project.mortise("check", "game.ecs")[0] == (union != number), (flags, number)
