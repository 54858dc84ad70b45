"""Lists the public surface. scripts/freeze runs this file, to write that list into releases/."""

import argparse
import json
import re
import subprocess
import tempfile
from pathlib import Path

from mortise import __version__
from mortise.cli import _parser, main

ROOT = Path(__file__).resolve().parents[2]
INCLUDE = ROOT / "runtime/include"
PUBLIC = re.compile(r"(mrt_|Mrt[A-Z]|MRT_|every_|Every[A-Z]|EVERY_)\w*")
PRIVATE_MEMBERS = re.compile(r"\w+\.cursor|MrtCapture\.outer|MrtPrefab\.mask")
# The numbers that a later release may raise.
RISING = re.compile(r"MRT_\w*(MAX|FORMAT|VERSION)\w*")
OPENING = """\
/* The public names of {release}, with their types and values. Later versions must compile it as it is. */
#include "every.h"

{includes}
#define CALL(name, ...) _Static_assert(_Generic(name, __typeof__(__VA_ARGS__) * : 1, default : 0), #name)
#define DECLARED(Type) _Static_assert(sizeof(Type *) > 0, #Type)
#define TYPE(Type, ...) _Static_assert(_Generic((Type *)0, __typeof__(__VA_ARGS__) * : 1, default : 0), #Type)
#define MEMBER(Type, name, ...) TYPE(__typeof__(((Type *)0)->name), __VA_ARGS__)
#define VALUE(name, value) _Static_assert((name) == (value), #name)
#define AT_LEAST(name, value) _Static_assert((name) >= (value), #name)
"""


def read(*paths):
    return "".join((ROOT / path).read_text(encoding="utf-8") for path in paths)


def command_line(parser, command):
    yield command
    for action in parser._actions:
        yield from (f"{command} {flag}" for flag in action.option_strings)
        if isinstance(action, argparse._SubParsersAction):
            for name, inner in action.choices.items():
                yield from command_line(inner, f"{command} {name}")


def options():
    """The commands, flags, headers and public names of each build system, from where they are defined."""
    manual = read(*ROOT.glob("docs/*.md"))
    cmake = read("CMakeLists.txt", *ROOT.glob("cmake/*.cmake"))
    meson = read(*ROOT.glob("*/meson.build"), *ROOT.glob("runtime/*/meson.build"))
    generator = read("codegen/bin/mortise", *ROOT.glob("codegen/mortise/**/*.py"))
    (keywords,) = re.findall(r"cmake_parse_arguments\((.*)\)", read("cmake/MortiseAddLibrary.cmake"))
    found = {
        "command": command_line(_parser(), "mortise"),
        "environment": re.findall(r'environ\.get\("(MORTISE_\w+)"', generator),
        "macro": re.findall(r"\bMRT_WITH_\w+", generator),
        "header": (path.relative_to(INCLUDE).as_posix() for path in INCLUDE.glob("mortise/*.h*")),
        "stock schema": (path.name for path in ROOT.glob("schema/*.ecs") if path.name != "game.ecs"),
        "meson option": (
            name
            for name in re.findall(r"option\('(\w+)'", read("meson_options.txt"))
            if f"-D{name}=" in read("docs/building.md")
        ),
        "meson dependency": re.findall(r"override_dependency\('([\w-]+)'", meson),
        "pkg-config package": re.findall(r"filebase: '([\w-]+)'", meson),
        "pkg-config variable": re.findall(r"(?m)^(\w+)=", read("cmake/mortise.pc.in")),
        "cmake variable": (n for n in re.findall(r"(?:option|set)\((MORTISE_\w+)", cmake) if n in manual),
        "cmake target": re.findall(r"add_library\((\S+) ALIAS", cmake),
        "cmake command": re.findall(r"(?:macro|function)\((mortise_\w+)", cmake),
        "mortise_add_library": re.findall(r"[A-Z_]{2,}", keywords.replace("PARSE_ARGV", "")),
    }
    return sorted({f"{kind}: {name}" for kind, names in found.items() for name in names})


def spelling(node):
    return re.sub(r"\b_Bool\b", "bool", node["type"]["qualType"])


def members(owner, record):
    for node in record.get("inner", []):
        name = node.get("name")
        if node["kind"] == "RecordDecl" and any(field.get("isImplicit") for field in record["inner"]):
            yield from members(owner, node)  # An anonymous union.
        elif node["kind"] == "FieldDecl" and name and not PRIVATE_MEMBERS.fullmatch(f"{owner}.{name}"):
            yield f"MEMBER({owner}, {name}, {spelling(node)});"


def values(enum):
    number = -1
    for node in (node for node in enum["inner"] if node["kind"] == "EnumConstantDecl"):
        stated = re.search(r'"value": "(-?\d+)"', json.dumps(node))
        number = int(stated[1]) if stated else number + 1
        if PUBLIC.fullmatch(node["name"]):
            yield f"VALUE({node['name']}, {number});"


def declarations(tree):
    for node in tree["inner"]:
        kind, name = node["kind"], node.get("name", "")
        if kind == "EnumDecl":
            yield from values(node)
        elif not PUBLIC.fullmatch(name):
            continue
        elif kind == "FunctionDecl":
            yield f"CALL({name}, {spelling(node)});"
        elif kind == "RecordDecl":
            yield from members(name, node)
        elif kind == "TypedefDecl":
            has_tag = re.match(r"(struct|union|enum) ", spelling(node))
            yield f"DECLARED({name});" if has_tag else f"TYPE({name}, {spelling(node)});"


def macros(definitions):
    for name, body in sorted(re.findall(r"(?m)^#define (\w+)(.*)", definitions)):
        if not PUBLIC.fullmatch(name) or name.islower():  # One in lower case stands before a function.
            continue
        if not re.fullmatch(r" ([-\d()<*u ]|size_t|uint\d+_t)+", body) or name.startswith("MRT_VERSION"):
            yield f"#ifndef {name}\n#error {name}\n#endif"
        else:
            yield f"{'AT_LEAST' if RISING.fullmatch(name) else 'VALUE'}({name},{body});"


def freeze():
    release = ROOT / "tests/build/releases" / __version__.rpartition(".")[0]
    includes = "".join(f"#include <mortise/{path.name}>\n" for path in sorted(INCLUDE.glob("mortise/*.h")))
    opening = OPENING.format(release=release.name, includes=includes)
    with tempfile.TemporaryDirectory() as folder:
        assert main(["generate", str(release / "every.ecs"), "-o", folder]) == 0
        clang = ["clang", "-xc", "-std=c11", f"-I{INCLUDE}", f"-I{release}", f"-I{folder}", "-"]
        tree, definitions = (
            subprocess.check_output([*clang, *flags], input=opening, text=True)
            for flags in (["-fsyntax-only", "-Xclang", "-ast-dump=json"], ["-E", "-dM"])
        )
    lines = dict.fromkeys([opening, *macros(definitions), *declarations(json.loads(tree))])
    (release / "every.c").write_text("\n".join(lines) + "\n", encoding="utf-8")
    subprocess.check_call(["clang-format", "-i", release / "every.c"])
    (release / "options.txt").write_text("\n".join(options()) + "\n", encoding="utf-8")


if __name__ == "__main__":
    freeze()
