"""The schemas in docs/schema.md are valid."""

import re


def test_the_examples_form_a_schema_that_compiles(project):
    manual = (project.root / "docs/schema.md").read_text(encoding="utf-8")
    examples = re.findall(r"(?s)```ecs\n(.*?)```", manual)
    assert len(examples) > 3
    project.write("common.ecs", "")
    project.write("engine.h", re.search(r"(?s)```c\n(// engine.h.*?)```", manual)[1])
    project.generate("".join(examples))
    project.assert_compiles()
