"""Make with pkg-config, and no build system at all."""

import pytest
from consumer import Consumer, assert_says_how_to_get_jinja2, path_with, without_jinja2
from project import STRICT, run


def shell(folder, script):
    return ["sh", "-ec", f'cd "$0"; {script}', folder]


def test_make(project, tmp_path):
    consumer = Consumer(tmp_path / "my game", "make")
    packages = str(project.prefix / "lib/pkgconfig")
    consumer.assert_follows_the_schema(lambda: run("make", "-C", consumer.source, PKG_CONFIG_PATH=packages))


def test_the_written_runtime_needs_only_a_compiler(project, tmp_path):
    Consumer(tmp_path, "plain")
    run(*shell(tmp_path, ". ./build.sh"), PATH=path_with(project.prefix / "bin"))
    assert run(tmp_path / "play") == "250 cents\n"


@pytest.mark.parametrize("compiler", ["gcc", "clang"])
def test_the_written_runtime_with_json_compiles_without_a_warning(project, tmp_path, compiler):
    consumer = Consumer(tmp_path)
    round_trip = 'game_world_save_json(w, "w.json"), game_world_load_json(w, "w.json");'
    consumer.edit(
        "main.c", "game_world_destroy", f'{round_trip} printf("%zu", game_price_count(w)), game_world_destroy'
    )
    project.mortise("generate", tmp_path / "schema/game.ecs", "-o", tmp_path, "--with-runtime")
    command = f"{compiler} {' '.join(STRICT)} -DMRT_WITH_JSON *.c -lm -ljansson; ./a.out"
    assert run(*shell(tmp_path, command)) == "250 cents\n2"
    run(*shell(tmp_path, f"{compiler} {' '.join(STRICT)} -fsyntax-only mortise_json.c"))


def test_a_missing_jinja2_is_one_line(project, tmp_path):
    consumer = Consumer(tmp_path / "game", "make", "plain")
    attempt = without_jinja2(tmp_path / "site")
    packages = str(project.prefix / "lib/pkgconfig")
    assert_says_how_to_get_jinja2(attempt("make", "-C", consumer.source, PKG_CONFIG_PATH=packages))
    result = attempt(*shell(consumer.source, ". ./build.sh"), PATH=path_with(project.prefix / "bin"))
    assert_says_how_to_get_jinja2(result)
    assert len(result.stdout.splitlines()) == 1
