"""The extension for VS Code, run by VS Code's own tokenizer and compared with the generator's parser."""

import dataclasses
import json
import os
import random
import re
import shutil
import subprocess
import textwrap
from pathlib import Path

import pytest
from random_schemas import WORDS, RandomSchema

from mortise import __version__
from mortise.base.diagnostics import Diagnostics
from mortise.base.source import Source
from mortise.check import attributes, builtin, constants, queries, transform_kinds
from mortise.parse import parser, syntax
from mortise.parse.lexer import lexemes

ROOT = Path(__file__).resolve().parents[3]
EXTENSION = ROOT / "editors/vscode"
MODULES = ROOT / ".tools/textmate/node_modules"

# What a theme makes of a scope, by the first of these that it starts with.
LOOKS = {
    "comment.line.documentation": "doc",
    "comment.block.documentation": "doc",
    "comment": "comment",
    "string": "text",
    "constant.character.escape": "text",
    "constant.numeric": "number",
    "constant.language": "constant",
    "variable.other.constant": "constant",
    "variable.other.enummember": "constant",
    "variable.other.member": "field",
    "variable.parameter": "parameter",
    "keyword.operator": "plain",
    "keyword": "keyword",
    "storage": "keyword",
    "entity.other.attribute-name": "attribute",
    "entity.name.type": "type",
    "support.type": "type",
    "meta": "plain",
    "source": "plain",
}
LEXICAL = {"NUMBER": "number", "TEXT": "text", "CHARACTER": "text", "PUNCTUATION": "plain", "NAME": "keyword"}
C_KEYWORDS = ("const", "volatile", "struct", "union", "enum")


@pytest.fixture(scope="module")
def editor():
    if not (MODULES.exists() and shutil.which("node")):
        outcome = pytest.fail if os.environ.get("MORTISE_EDITORS") else pytest.skip
        outcome("needs node and vscode-textmate, which .ci/run installs")

    def run(**request):
        command = ["node", Path(__file__).with_name("editor.js"), EXTENSION]
        environment = {**os.environ, "NODE_PATH": str(MODULES)}
        return json.loads(
            subprocess.check_output(command, input=json.dumps(request).encode(), env=environment)
        )

    return run


def scopes_of(editor, schemas):
    """For each schema, the innermost scope of each character."""
    return [
        [scopes[-1] if scopes else None for text, scopes in tokens for _ in text]
        for tokens in editor(schemas=schemas)["tokens"]
    ]


def look_of(scope):
    return next(look for start, look in LOOKS.items() if scope.startswith(start))


def spans_in(node):
    """Yields the span and the look of each name in a syntax tree. A later one overrides an earlier one."""
    if isinstance(node, syntax.FunctionOf):
        yield node.span, "parameter" if node.parameters else "type"  # as in `(void)`
    if type(node) in (list, tuple):
        for item in node:
            yield from spans_in(item)
    elif dataclasses.is_dataclass(node):
        for field in dataclasses.fields(node):
            yield from spans_in(getattr(node, field.name))
        yield from own_spans(node)


def own_spans(node):
    if isinstance(node, syntax.Declaration):
        look = {"const": "constant", "import": "text", "include": "text"}.get(node.keyword, "type")
        yield node.name.span, look
        yield from ((name.span, "type") for name in (node.value_kind, node.hierarchy, node.base) if name)
    elif isinstance(node, syntax.Field):
        yield node.name.span, "field"
        yield from ((brackets.length.span, "attribute") for brackets in node.attribute_brackets)
    elif isinstance(node, syntax.Item):
        yield from ((name.span, "field") for name in node.designators if isinstance(name, syntax.Name))
    elif isinstance(node, (syntax.Term, syntax.PrefabMember)):
        yield from ((name.span, "type") for name in (node.name, *getattr(node, "others", ())))
    elif isinstance(node, (syntax.Attribute, syntax.Enumerator)):
        yield node.name.span, "attribute" if isinstance(node, syntax.Attribute) else "constant"
    elif isinstance(node, (syntax.Reference, syntax.Specifier)):
        yield node.span, "constant" if isinstance(node, syntax.Reference) else "type"


def expected_looks(source):
    """Yields each lexeme and its look. A word that the parser takes and does not keep is a keyword."""
    diagnostics = Diagnostics()
    unit = parser.parse(source, diagnostics)
    diagnostics.stop_on_errors()
    looks = {at: look for span, look in spans_in(unit.declarations) for at in range(span.start, span.end)}
    # The tree does not keep the first name of `typedef struct Name { ... } Name;`.
    looks |= {match.start(1): "type" for match in re.finditer(r"typedef \w+ (\w+)\s*\{", source.text)}
    for lexeme in lexemes(source):
        look = looks.get(lexeme.start())
        if lexeme.lastgroup == "comment":
            look = "doc" if re.match(r"///(?!/)|/\*\*(?![*/])", lexeme[0]) else "comment"
        elif look != "text" and (not look or lexeme.lastgroup != "NAME" or lexeme[0] in C_KEYWORDS):
            look = LEXICAL[lexeme.lastgroup]
        yield lexeme, look


def disagreements(editor, files):
    sources = [Source(Path(name), text.encode()) for name, text in files.items()]
    found = []
    for source, scopes in zip(sources, scopes_of(editor, [source.text for source in sources])):
        for lexeme, look in expected_looks(source):
            shown = {look_of(scope) for scope in scopes[lexeme.start() : lexeme.end()] if scope}
            # One scope covers all of a designator such as `.a.b`.
            if shown != {look} and (lexeme[0], shown) != (".", {"field"}):
                line = source.locate(lexeme.start())[0]
                found.append(
                    f"{source.path}:{line}: {lexeme[0]!r} is {shown}, not {look}: {source.line(line)}"
                )
    return found


def test_every_schema_in_the_repository_looks_as_it_parses(editor):
    folders = [path for path in ROOT.iterdir() if path.is_dir() and not path.name.startswith((".", "build"))]
    files = {str(path): path.read_text(encoding="utf-8") for top in folders for path in top.rglob("*.ecs")}
    on_disk = len(files)
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        blocks = re.findall(r"(?ms)^ *```ecs\b[^\n]*\n(.*?)^ *```$", page.read_text(encoding="utf-8"))
        files |= {f"{page.name}, block {at}": textwrap.dedent(block) for at, block in enumerate(blocks, 1)}
    assert on_disk > 60 and len(files) > on_disk + 30
    assert disagreements(editor, files) == []


def test_random_schemas_look_as_they_parse(editor, monkeypatch):
    monkeypatch.setattr("random_schemas.WORDS", [word for word in WORDS if word not in C_KEYWORDS])
    files = {}
    for seed in range(30):
        for name, text in RandomSchema(random.Random(seed), ["alpha", "Beta"]).files.items():
            unit = (
                parser.parse(Source(Path(name), text.encode()), Diagnostics())
                if name.endswith(".ecs")
                else None
            )
            if unit and not unit.damaged and not any(each.damaged for each in unit.declarations):
                files[f"{seed}/{name}"] = text
    assert len(files) > 20
    assert disagreements(editor, files) == []


def test_no_word_is_reserved_and_lines_break_anywhere(editor):
    schema = """
        const count = 2; /**/ tag tag [was = direct]; //// tag
        component
            query /* { */ [
                direct, capacity = count
            ]
        {
            pool pool, with[count], (*in)(tag list, ...);
            entity
                entity [transient];
            char text[4] = "\\";}" [text], key = '"';
        }
        query with { with; without with; optional const any; any any, changed; }
        transform in : in in in;
    """
    assert disagreements(editor, {"odd.ecs": schema}) == []


def test_the_grammar_knows_every_word_of_the_generator(editor):
    types = {word for name in builtin.TYPES for word in name.split()}
    known_attributes = {name for names in attributes.ALLOWED.values() for name in names}
    forms = [
        (parser._RULES, "@ A", ("storage.type", "keyword.control")),
        (known_attributes, "component A [@]", "entity.other.attribute-name"),
        (attributes.ALLOWED["field"], "struct A { int a[2] [@ = 1]; }", "entity.other.attribute-name"),
        (syntax.FIELD_ATTRIBUTES + syntax.AMBIGUOUS_ATTRIBUTES, "struct A { int a [@]; }", "entity.other"),
        (queries._MODIFIERS, "query A { @ B; }", "storage.modifier"),
        (types, "struct A { @ a; }", "support.type"),
        (transform_kinds.KINDS, "transform A : @ in B;", "support.type"),
        (constants._STANDARD, "const a = @;", "constant.language"),
        (["drect"], "component A [@]", "meta.attributes"),
        (["compnent"], "@ A", "source"),
    ]
    cases = [
        (form.replace("@", word), form.index("@"), scope) for words, form, scope in forms for word in words
    ]
    scopes = scopes_of(editor, [text for text, _, _ in cases])
    assert [text for (text, at, scope), got in zip(cases, scopes) if not got[at].startswith(scope)] == []


@pytest.mark.parametrize(
    "unfinished",
    ["tag A", 'import "a', "const a = 1", "list A : int", "struct A { int a[; }", "struct A { int a = {1; }"],
)
def test_a_mistake_does_not_spoil_the_next_declaration(editor, unfinished):
    following = "component B [direct] { float b = 1; }"
    alone, after = scopes_of(editor, [following, f"{unfinished}\n{following}"])
    assert after[len(unfinished) + 1 :] == alone


def test_the_matcher_finds_each_problem_that_check_prints(editor, project):
    folder = "C: my café"
    project.write(f"{folder}/part.ecs", "\n" * 10000 + "component A { flaot x; } // a.ecs:1:2: error: no\n")
    project.write(f"{folder}/bad.ecs", 'import "part.ecs";\ntag B; // a.ecs:1:2: error: no\n  tag B;\n')
    project.write("odd.ecs", "world game;\ncomponent A { char *name; }\n")
    output = "".join(project.mortise("check", name)[1] for name in (f"{folder}/bad.ecs", "odd.ecs"))
    problems = editor(output=output.splitlines())["problems"]
    assert sorted((each["file"], each["line"], each["column"], each["severity"]) for each in problems) == [
        (f"{folder}/bad.ecs", "2", "5", "note"),
        (f"{folder}/bad.ecs", "3", "7", "error"),
        (f"{folder}/part.ecs", "10001", "15", "error"),
        ("odd.ecs", "2", "21", "warning"),
    ]
    assert "unknown type 'flaot'; did you mean 'float'?" in [each["message"] for each in problems]


def test_the_files_of_the_extension_agree_with_each_other_and_the_manual():
    def read(name):
        return json.loads((EXTENSION / name).read_text(encoding="utf-8"))

    package = read("package.json")
    [language], [grammar], [matcher] = package["contributes"].values()
    assert package["version"] == __version__
    assert (grammar["language"], grammar["scopeName"]) == (language["id"], read(grammar["path"])["scopeName"])
    assert (
        language["extensions"] == [".ecs"]
        and read(language["configuration"])["comments"]["lineComment"] == "//"
    )
    page = (ROOT / "docs/editors.md").read_text(encoding="utf-8")
    [task] = json.loads(re.search(r"(?s)```json\n(.*?)```", page)[1])["tasks"]
    assert task["problemMatcher"] == f"${matcher['name']}"
