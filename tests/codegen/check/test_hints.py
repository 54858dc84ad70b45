"""Hints and doc comments in the reflection tables. What the hints refuse is in schemas/refused.txt."""

import re


def test_a_hint_is_a_constant_expression_and_min_may_still_be_a_length(project):
    _, source = project.generate(
        "world game; const min = 2; component C { int a[4] [min]; float b = 9 [min = -min, max = 1.0 / 4]; }"
    )
    assert ".count = 4 * 2" in source
    assert re.search(r"\.has_min = true,\s+\.has_max = true,\s+\.min = -2\.0,\s+\.max = 0\.25\}", source)


def test_a_doc_comment_is_cut_between_characters_to_what_compilers_take(project):
    _, source = project.generate(f"world game;\n/// {'é' * 3000}\ncomponent C {{ int a; }}")
    assert re.search(r'\.doc = "(.*?)"', source)[1] == r"\303\251" * 2047
    project.assert_compiles()
