"""Checks README.md and docs/*.md: their links, their tables, and their code against the installed copy.

The convention, for whoever writes a page:

- A page's `ecs` blocks, joined, are its schema, game.ecs. Without a `world` line it gets `world game;`.
  A page that has none uses schema/game.ecs.
- A block whose first line is a comment holding only a file name, such as `// common.ecs` or `// texture.h`,
  is that file instead, for the others to import or include. If it has a `world` line, it is a second
  schema, whose code is generated and linked too.
- A page's `c` blocks, in order, are one source file that has game.h and the usual C headers included.
- A `c` block stands at file scope if a line of it starts with `#`, `typedef` or the head of a function.
  Any other block is statements, and gets a function of its own in which the world `w`, an entity `e` and a
  float `dt` are in scope.
- Statements that hold an `assert` are also run, on a new world whose only entity is `e`.
- If the page defines `main`, the program is also linked and run, and must succeed.
  An `assert` at file scope must be in the block that defines `main`, since nothing else would call it.
- A `cpp` block is a whole C++11 program, which is linked with the page's schema and run.
- Text that is not meant to compile, such as a mistake and its error, goes in a `text` block.
"""

import re
import shutil
import textwrap
from typing import NamedTuple

import pytest
from project import ROOT, STRICT, run

EVERY_PAGE = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
# The other two have tests of their own.
PAGES = [page for page in EVERY_PAGE if page.name not in {"tutorial.md", "hot-reload.md"}]

FENCE = re.compile(r"^ *```(c|cpp|ecs)\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)
FILE_NAME = re.compile(r"// ([\w-]+\.(?:ecs|h))\n")
FILE_SCOPE = re.compile(r"^(#|typedef |\w[\w ]*[ *]+\w+\([^;=]*\)\s*\{)", re.MULTILINE)
WORLD = re.compile(r"^world (\w+)", re.MULTILINE)
HEADERS = ["assert.h", "math.h", "stdio.h", "stdlib.h", "string.h"]
# An excerpt may well declare what it does not go on to use.
LENIENT = [f"-Wno-unused-{what}" for what in ("variable", "but-set-variable", "parameter", "function")]
ASSERT = re.compile(r"\bassert\(")
MAIN = "int main("
# A constructor runs whether or not the page has a `main` of its own.
RUN_BLOCK = """
__attribute__((constructor)) static void run_{function}(void)
{{
    {world_type} *w = {prefix}_world_create(NULL);
    assert(w);
    {function}(w, {prefix}_entity_create(w), 1.0f / 60);
    {prefix}_world_destroy(w);
}}"""


class Block(NamedTuple):
    language: str
    line: int
    text: str


def blocks_of(page):
    text = page.read_text(encoding="utf-8")
    for match in FENCE.finditer(text):
        yield Block(match[1], text.count("\n", 0, match.start(2)) + 1, textwrap.dedent(match[2]))


def write_schema(blocks, path):
    """Writes the page's schema, and returns the prefix of its generated names."""
    text = "\n".join(block.text for block in blocks if block.language == "ecs")
    if not text:
        shutil.copytree(ROOT / "schema", path.parent, dirs_exist_ok=True)
    else:
        path.write_text(text if WORLD.search(text) else f"world game;\n{text}", encoding="utf-8")
    return WORLD.search(path.read_text(encoding="utf-8"))[1]


def c_source(page, blocks, prefix):
    world_type = prefix.title().replace("_", "") + "World"
    parts = ['#include "game.h"', *(f"#include <{header}>" for header in HEADERS)]
    for block in blocks:
        if block.language != "c":
            continue
        code = f'#line {block.line} "{page.name}"\n{block.text}'
        if FILE_SCOPE.search(block.text):
            assert MAIN in code or not ASSERT.search(code), f"nothing runs {page.name}:{block.line}"
        else:
            # The inner braces let the block declare a `w` or an `e` of its own.
            function = f"block_{block.line}"
            code = f"void {function}({world_type} *w, MrtEntity e, float dt) {{ {{\n{code}}} }}"
            if ASSERT.search(code):
                code += RUN_BLOCK.format(function=function, world_type=world_type, prefix=prefix)
        parts.append(code)
    return "\n".join(parts) + "\n"


def run_cpp(project, block, folder):
    (folder / "page.cpp").write_text(block.text, encoding="utf-8")
    project.compile("-c", folder / "game.c", "-o", folder / "game.o")
    flags = ["-std=c++11", *STRICT[1:], *project.pkg_config("--cflags", "--libs")]
    run("c++", folder / "page.cpp", folder / "game.o", *flags, "-o", folder / "page-cpp")
    run(folder / "page-cpp")


@pytest.mark.parametrize("page", [page for page in PAGES if any(blocks_of(page))], ids=lambda page: page.name)
def test_the_code_of_a_page_compiles_and_its_asserts_hold(project, page, tmp_path):
    blocks, sources = [], [tmp_path / "game.c"]
    for block in blocks_of(page):
        named = FILE_NAME.match(block.text)
        if named and named[1] != "game.ecs":
            (tmp_path / named[1]).write_text(block.text, encoding="utf-8")
            if block.language == "ecs" and WORLD.search(block.text):
                project.mortise("generate", tmp_path / named[1], "-o", tmp_path)
                sources.append((tmp_path / named[1]).with_suffix(".c"))
        else:
            blocks.append(block)

    prefix = write_schema(blocks, tmp_path / "game.ecs")
    project.mortise("generate", tmp_path / "game.ecs", "-o", tmp_path)
    for block in blocks:
        if block.language == "cpp":
            run_cpp(project, block, tmp_path)
    source = c_source(page, blocks, prefix)
    if ASSERT.search(source) and MAIN not in source:
        source += "int main(void) { return 0; }\n"
    (tmp_path / "page.c").write_text(source, encoding="utf-8")

    if MAIN in source:
        project.compile(*LENIENT, tmp_path / "page.c", *sources, "-o", tmp_path / "page")
        run(tmp_path / "page")
    else:
        project.compile(*LENIENT, "-c", tmp_path / "page.c", "-o", tmp_path / "page.o")


def test_the_readme_opens_with_a_schema_and_its_c():
    assert [block.language for block in blocks_of(ROOT / "README.md")][:2] == ["ecs", "c"]


def test_the_snippets_of_the_building_pages_are_the_consumer_projects():
    page = "".join(
        (ROOT / "docs" / name).read_text(encoding="utf-8") for name in ("building.md", "hot-reload.md")
    )
    shown = dict(re.findall(r"(?s)\(\.\./(tests/consumers/\S+)\):\n\n```\w+\n(.*?)```", page))
    files = [path for path in ROOT.glob("tests/consumers/**/*") if path.is_file()]
    tested = {path.relative_to(ROOT).as_posix(): path.read_text() for path in files}
    assert shown == {name: text for name, text in tested.items() if "/plugin/" not in name}


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", EVERY_PAGE, ids=lambda page: page.name)
def test_the_links_of_a_page_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", page.read_text(encoding="utf-8")):
        target = page.parent / path if path else page
        assert target.exists()
        assert not anchor or anchor in anchors_of(target)


def tables_of(page):
    """Yields each paragraph outside code that has a table's row in it, as a list of lines."""
    prose = re.sub(r"(?ms)^ *```.*?^ *```$", "", page.read_text(encoding="utf-8"))
    for paragraph in prose.split("\n\n"):
        if re.search(r"(?m)^\|", paragraph):
            yield paragraph.strip().splitlines()


@pytest.mark.parametrize("page", EVERY_PAGE, ids=lambda page: page.name)
def test_every_row_of_a_table_has_the_columns_of_its_heading(page):
    for rows in tables_of(page):
        assert len(rows) > 2, f"a table needs a heading, a rule and a row: {rows[0]}"
        assert re.fullmatch(r"(\|:?-+:?)+\|", rows[1]), f"no rule under the heading: {rows[0]}"
        # Markdown ends a cell at any bar that is not escaped, even inside backticks.
        columns = rows[1].count("|") - 1
        row_shape = re.compile(rf"\|(?:(?:\\.|[^|\\])*\|){{{columns}}}")
        assert [row for row in rows if not row_shape.fullmatch(row)] == []


def test_the_readme_lists_every_page():
    readme = EVERY_PAGE[0].read_text(encoding="utf-8")
    assert [page.name for page in EVERY_PAGE[1:] if f"(docs/{page.name})" not in readme] == []
