"""The `mortise` command."""

from __future__ import annotations

import argparse
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from . import __version__
from .base.diagnostics import Diagnostics, RefusedError, SchemaError, printable
from .base.source import file_name, on_disk
from .check.checker import check
from .check.names import Names, check_file_name
from .emit.bundle import Bundle
from .emit.explain import explain
from .emit.output import depfile, require_generated, write_files
from .model import Schema
from .parse.loader import Loader


class _ArgumentParser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        super().error(printable(message))  # It may quote an argument.


def _parser() -> argparse.ArgumentParser:
    parser = _ArgumentParser(
        prog="mortise",
        description="Turns a schema into a typed entity-component library in C.",
        epilog="example: mortise generate game.ecs -o build",
    )
    parser.add_argument("--version", action="version", version=f"mortise {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)

    def add(name: str, summary: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")

    def command(name: str, summary: str) -> argparse.ArgumentParser:
        added = add(name, summary)
        added.add_argument("schema", type=Path, metavar="SCHEMA", help="the schema file, such as game.ecs")
        added.add_argument(
            "-I",
            dest="import_path",
            type=Path,
            action="append",
            default=[],
            metavar="DIR",
            help="look for imports here, after the importing file's folder (may be repeated)",
        )
        return added

    generate = command("generate", "write NAME.h and NAME.c for the schema NAME.ecs")
    generate.add_argument(
        "-o", dest="output", type=Path, default=Path(), metavar="DIR", help="the output folder (default: .)"
    )
    generate.add_argument(
        "--depfile", type=Path, metavar="FILE", help="also write the inputs as a rule for Make or Ninja"
    )
    generate.add_argument(
        "--keep-unchanged",
        action="store_true",
        help="leave identical output untouched (good for Ninja, not for Make)",
    )
    generate.add_argument(
        "--with-runtime",
        action="store_true",
        help="also write the runtime, so that 'cc *.c -lm' builds the folder with no Mortise installed",
    )
    command("explain", "list a schema's types, their layouts and their queries, and advise on [direct]")
    command("check", "report the errors in a schema or a file to import, and write nothing")

    dump = add("dump", "print all that a save holds, with no need of its schema")
    dump.add_argument("save", type=Path, metavar="FILE", help="the save")
    dump.add_argument("--json", action="store_true", help="print JSON rather than text")
    diff = add("diff", "list every difference between two saves, to find a desync")
    diff.epilog = "The exit status is 0 if there is no difference, 1 if there is one, and 2 for trouble."
    diff.add_argument("a", type=Path, metavar="A", help="the save whose values are left of each '->'")
    diff.add_argument("b", type=Path, metavar="B", help="the save whose values are right of it")
    return parser


def _generator_files() -> list[Path]:
    package = Path(__file__).resolve().parent
    return sorted([*package.rglob("*.py"), *package.rglob("*.j2")])


def _run(arguments: argparse.Namespace) -> None:
    path: Path = arguments.schema
    generates = arguments.command == "generate"
    diagnostics = Diagnostics()
    loader = Loader(arguments.import_path, diagnostics)
    schema = check(loader.load(path), loader.sources[0], diagnostics, needs_world=generates)
    if schema.world.name:  # No header is named after a file that is only imported.
        with diagnostics.recover():
            check_file_name(file_name(path), schema)
    names = Names(schema, diagnostics)
    diagnostics.stop_on_errors()
    sys.stderr.write(diagnostics.render_warnings())
    if arguments.command == "explain":
        sys.stdout.write(explain(schema))
    if generates:
        _generate(arguments, schema, names, loader)


def _generate(arguments: argparse.Namespace, schema: Schema, names: Names, loader: Loader) -> None:
    from .emit.render import emit  # noqa: PLC0415 - importing Jinja2 takes longer than checking most schemas

    texts = emit(schema, names, file_name(arguments.schema))
    own_inputs = _generator_files()
    if arguments.with_runtime:
        bundle = Bundle()
        runtime = bundle.files()
        for name in {name.lower() for name in texts} & runtime.keys():
            raise SchemaError(None, f"'{name}' is a file of the runtime", f"rename '{arguments.schema.name}'")
        texts |= runtime
        own_inputs += sorted(set(bundle.inputs))
    files = {arguments.output / on_disk(name): text.encode() for name, text in texts.items()}
    inputs = [Path(os.path.realpath(source.path)) for source in loader.sources]
    taken = set(inputs)
    for output in filter(None, [*files, arguments.depfile]):
        real_path = Path(os.path.realpath(output))
        if real_path in taken:
            raise SchemaError(None, f"writing '{output}' would overwrite another file of this run")
        taken.add(real_path)
    for output in files:
        if output.parent == arguments.output:  # The folder mortise/ is the runtime's own.
            require_generated(output)
    if arguments.depfile:
        named = [source.path.absolute() for source in loader.sources]
        files[arguments.depfile] = depfile(list(files), named + own_inputs)
    write_files(files, keep_unchanged=arguments.keep_unchanged)


def _run_on_saves(arguments: argparse.Namespace) -> int:
    from .saves.commands import diff, dump  # noqa: PLC0415 - so that no build waits for this import

    if arguments.command == "dump":
        return dump(arguments.save, json=arguments.json)
    return diff(arguments.a, arguments.b)


def main(argv: Sequence[str] | None = None) -> int:
    """Returns 0 on success and 1 for refused input or a failed write; `diff` has statuses of its own.

    Wrong usage exits with 2.
    """
    arguments = _parser().parse_args(argv)
    try:
        if arguments.command in ("dump", "diff"):
            return _run_on_saves(arguments)
        _run(arguments)
    except RefusedError as refusal:
        sys.stderr.write(str(refusal))
        return 1
    except SchemaError as error:
        sys.stderr.write(error.render())
        return 1
    except KeyboardInterrupt:
        return 130
    return 0
