"""--inspect puts the inspector beside the game, and changes nothing in the game."""

import pytest

BACKGROUND = 0x1A1D24
CHANGED = 0xFFC74D


@pytest.mark.parametrize(("name", "options"), [("scene", []), ("colony", ["--width", 64])])
def test_a_screenshot_has_the_same_game_and_its_last_changes(screenshot, name, options):
    plain = screenshot(name, *options, "--frames", 5)
    both = screenshot(name, *options, "--frames", 5, "--inspect")
    assert [row[: plain.width] for row in both.rows] == plain.rows
    inspector = (plain.width, 0, both.width, both.height)
    assert len(both.find(BACKGROUND, inspector)) > 100_000
    assert len(both.find(CHANGED, (plain.width, both.height * 3 // 4, both.width, both.height))) > 100
