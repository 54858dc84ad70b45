"""Follows docs/tutorial.md in one shell, as a reader would, and expects the output that it shows."""

import re
import shlex

from project import ROOT, STRICT, run

STEP = re.compile(r"(?:^(Write|Add to) `(\S+)`:\n\n)?^```(\w+)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def test_the_tutorial_prints_what_it_says(tmp_path):
    (tmp_path / "clone").mkdir()
    (tmp_path / "clone/codegen").symlink_to(ROOT / "codegen")
    script = [f"cd {shlex.quote(str(tmp_path))}/clone", f'cc() {{ command cc {" ".join(STRICT)} "$@"; }}']
    expected = ""
    for verb, name, language, text in STEP.findall((ROOT / "docs/tutorial.md").read_text(encoding="utf-8")):
        if name:
            script.append(f"printf %s {shlex.quote(text)} {'>' if verb == 'Write' else '>>'} {name}")
        elif language == "sh":
            script += [f"{line} || exit" for line in text.splitlines()]
        else:
            assert language == "text", "a block of code needs a line that says which file it goes in"
            expected += text
    assert expected
    assert run("bash", "-c", "\n".join(script)) == expected
