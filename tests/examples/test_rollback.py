"""The tank game's picture, and through that program, the command line and the window that all share."""

import pytest

ARENAS = [(16, 56, 616, 536), (632, 56, 1232, 536)]
HULLS_AND_TURRETS = [(0x2F7FD6, 0x8CCBFF), (0xD9662B, 0xFFC08A)]
WALL, AGREED, DESYNCED = 0x66748A, 0x6FDB8F, 0xFF6B6B
FOOTER = (0, 540, 1248, 640)


def centre(points):
    return complex(sum(x for x, _ in points), sum(y for _, y in points)) / len(points)


def test_both_views_show_both_tanks_their_turrets_and_the_walls(screenshot):
    picture = screenshot("rollback")
    assert (picture.width, picture.height) == (1248, 640)

    for hull_colour, turret_colour in HULLS_AND_TURRETS:
        places = []
        for arena in ARENAS:
            hull, turret = picture.find(hull_colour, arena), picture.find(turret_colour, arena)
            assert 150 < len(hull) < 750
            assert 150 < len(turret) < 400
            assert abs(centre(turret) - centre(hull)) < 15
            places.append(centre(hull) - arena[0])
        assert abs(places[0] - places[1]) < 30

    for left, top, _, _ in ARENAS:
        for x, y in [(6, 240), (594, 240), (300, 6), (300, 474), (300, 240), (130, 150), (470, 330)]:
            assert bytes(picture[left + x, top + y]) == WALL.to_bytes(3, "big")
    assert picture.find(AGREED, FOOTER)
    assert not picture.find(DESYNCED, FOOTER)


def test_a_window_plays_by_itself(example):
    result = example("rollback", "--frames", 10, "--delay", 2, "--jitter", 0)
    assert result.returncode == 0, result.stderr
    assert result.stdout.startswith("8 confirmed frames agree")


def test_a_desync_is_named(example):
    result = example("rollback", "--screenshot", "shot.png", "--frames", 40, "--cheat", 20, "--jitter", 0)
    assert result.returncode == 1
    assert "rollback: the peers disagree about frame 15: " in result.stderr
    assert "Battle.players[1].kills" in result.stderr


def test_only_a_screenshot_can_do_without_a_display(example, screenshot):
    result = example("rollback", DISPLAY=None)
    assert result.returncode == 1
    assert "rollback: cannot open a window: there is no display" in result.stderr
    assert screenshot("rollback", "--frames", 1, DISPLAY=None).find(WALL, ARENAS[0])


def test_a_picture_that_cannot_be_written_is_an_error(example):
    result = example("rollback", "--frames", 1, "--screenshot", "absent/shot.png")
    assert result.returncode == 1
    assert "rollback: cannot write absent/shot.png: No such file or directory" in result.stderr


def test_help_lists_the_shared_options_and_the_programs_own(example):
    result = example("rollback", "--help")
    assert result.returncode == 0
    assert "--screenshot FILE.png" in result.stdout
    assert "--delay N" in result.stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--fast", "unknown option '--fast'"),
        ("shot.png", "unexpected argument 'shot.png'"),
        ("--screenshot", "--screenshot needs a value: --screenshot FILE.png"),
        ("--screenshot --frames 3", "--screenshot needs a value: --screenshot FILE.png"),
        ("--delay 31", "--delay needs a whole number from 0 to 30, not '31'"),
        ("--delay -1", "--delay needs a whole number from 0 to 30, not '-1'"),
        ("--frames 1.5", "--frames needs a whole number from 1 to 2147483647, not '1.5'"),
    ],
)
def test_a_mistake_on_the_command_line_is_named(example, arguments, message):
    result = example("rollback", *arguments.split())
    assert (result.returncode, result.stderr) == (2, f"rollback: {message}\nTry 'rollback --help'.\n")
