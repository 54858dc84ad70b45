"""Each layer of the generator imports only the layers before it, and no imports form a cycle."""

import ast
import graphlib
from importlib.util import resolve_name
from pathlib import Path

import mortise

LAYERS = ["__init__", "base", "parse", "model", "check", "emit", "saves", "cli", "__main__"]
PACKAGE = Path(mortise.__file__).parent


def imports():
    """Maps each module, such as "parse.lexer", to the modules of the generator that it imports."""
    files = {
        ".".join(path.relative_to(PACKAGE).with_suffix("").parts): path for path in PACKAGE.rglob("*.py")
    }
    graph = {}
    for module, path in files.items():
        names = []
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                names += [alias.name for alias in node.names]
            elif isinstance(node, ast.ImportFrom):
                parent = f"mortise.{module}".rpartition(".")[0]
                origin = resolve_name("." * node.level + (node.module or ""), parent)
                names += [origin, *(f"{origin}.{alias.name}" for alias in node.names)]
        own = {name.removeprefix("mortise.") for name in names if name.startswith("mortise.")}
        graph[module] = {*own, *(f"{name}.__init__" for name in own)} & files.keys()
    return graph


def layer(module):
    return LAYERS.index(module.partition(".")[0])


def test_a_layer_imports_only_earlier_layers():
    graph = imports()
    assert {"parse.lexer", "base.limits"} <= graph["parse.parser"]
    assert {layer(module) for module in graph} == set(range(len(LAYERS)))
    assert [(module, used) for module in graph for used in graph[module] if layer(used) > layer(module)] == []


def test_the_reader_of_saves_knows_nothing_of_schemas():
    used = {each for module, modules in imports().items() if module.startswith("saves.") for each in modules}
    assert {module.partition(".")[0] for module in used} == {"base", "saves"}


def test_no_imports_form_a_cycle():
    order = list(graphlib.TopologicalSorter(imports()).static_order())
    assert order.index("parse.lexer") < order.index("parse.parser")
