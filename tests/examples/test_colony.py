"""The colony's picture, its headless runs, and what it says of bad files."""

import json
import os
import re
import subprocess
from pathlib import Path

import pytest

ISLAND = Path(__file__).resolve().parents[2] / "examples/colony/island.json"
MAP, MINIMAP, FACTIONS = (0, 0, 1024, 800), (1040, 96, 1264, 264), (1040, 295, 1046, 490)
AZURE, AMBER, VIOLET, TEAL, RAIDERS = 0x3884F0, 0xFAA01E, 0xAA60E6, 0x14C8BE, 0xE22C34
SEA, SAND, ROAD, WALL, WHEAT, LAMP = 0x1D4E78, 0xE6D5A0, 0xD9BE8A, 0xF3E9D2, 0xEBCB5E, 0xFFD76A
REPORT = re.compile(r"frame (\d+), wave \d+: (\d+) entities, (\d+) people, hash (\w+)")


def edited_island(folder, edit):
    scene = json.loads(ISLAND.read_text())
    edit(scene)
    (folder / "scene.json").write_text(json.dumps(scene))
    return "--scene", "scene.json"


def rules(**values):
    return lambda scene: scene["singletons"]["Rules"].update(values)


def test_the_picture_shows_the_island_its_factions_a_raid_and_the_night(screenshot, tmp_path):
    scene = edited_island(tmp_path, rules(width=56, wave_frames=400, day_frames=500))
    picture = screenshot("colony", *scene, "--frames", 160)
    assert (picture.width, picture.height) == (1280, 800)
    colours = {}
    for y, row in enumerate(picture.rows):
        for x, (r, g, b) in enumerate(row[:1024]):
            colours.setdefault(r << 16 | g << 8 | b, []).append((x, y))

    for colour, least in {SEA: 20000, SAND: 2000, ROAD: 2000, WALL: 500, WHEAT: 100, RAIDERS: 100}.items():
        assert len(colours.get(colour, [])) > least, f"{colour:06X}"
    for colour in (AZURE, AMBER, VIOLET):
        assert len(colours.get(colour, [])) > 500, f"{colour:06X}"
    # Windows are lit only where it is night, in the east. Azure's towns are north of Amber's.
    assert min(x for x, _ in colours[LAMP]) > 512
    assert sorted(colours[AZURE], key=lambda p: p[1])[len(colours[AZURE]) // 2][1] < 400
    assert min(y for _, y in colours[AMBER]) > 300
    for colour in (AZURE, AMBER, VIOLET, TEAL, RAIDERS):
        assert picture.find(colour, MINIMAP) and picture.find(colour, FACTIONS)


def resident_kilobytes(process):
    return int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())[1])


def test_a_long_headless_run_stays_sound_alive_and_flat_in_memory(built, tmp_path):
    """With MORTISE_COLONY_FRAMES=100000 and an optimised MORTISE_BUILD, it runs the whole island."""
    frames = int(os.environ.get("MORTISE_COLONY_FRAMES", 0))
    scene = () if frames else edited_island(tmp_path, rules(width=32, wave_frames=200, day_frames=400))
    # It validates the world before each report. The last frames keep it running while that report is read.
    command = [built("colony"), "--headless", *scene, "--frames", str(2**31 - 1)]
    reports = []
    with subprocess.Popen(
        command, cwd=tmp_path, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ) as game:
        try:
            while not reports or reports[-1][0] < (frames or 4000):
                line = game.stdout.readline()
                assert REPORT.match(line), line
                reports.append((*map(int, REPORT.match(line).groups()[:3]), resident_kilobytes(game)))
        finally:
            game.kill()
    print(*reports, sep="\n")
    _, entities, people, memory = zip(*reports)
    assert min(entities) > (20000 if frames else 1000)
    assert min(people) > people[0] / 2
    assert memory[-1] < memory[len(memory) // 4] * 1.05


def test_a_game_goes_on_from_its_save_on_other_threads(example):
    def last_report(*arguments):
        result = example("colony", "--headless", *arguments)
        assert (result.returncode, result.stderr) == (0, "")
        return REPORT.match(result.stdout.splitlines()[-1]).groups()

    first = last_report("--width", 32, "--frames", 30, "--save", "game.sav")
    whole = last_report("--width", 32, "--frames", 60)
    assert last_report("--load", "game.sav", "--frames", 30, "--threads", 4) == whole
    assert first[3] != whole[3]


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (rules(wave_frames=0), "a day or a wave is shorter than 60 frames"),
        (rules(width=5000), "Rules.width is not from 32 to 256"),
        (rules(wether=1), "wether"),
        (lambda scene: scene["relations"]["Recruits"].clear(), "a faction recruits nobody"),
        (lambda scene: scene["entities"].append({"base": "Soldier"}), "is not a Blueprint"),
        (
            lambda scene: scene["entities"].append({"label": "Alone", "base": "Settlement"}),
            "not the child of a",
        ),
    ],
)
def test_a_scene_that_cannot_be_played_is_refused(example, tmp_path, edit, message):
    result = example("colony", "--headless", *edited_island(tmp_path, edit))
    assert result.returncode == 1
    assert message in result.stderr


def test_the_save_of_another_program_is_refused(example):
    result = example("colony", "--headless", "--load", Path(__file__).parents[1] / "c/saves/format1.sav")
    assert result.returncode == 1
    assert "there must be a town" in result.stderr
