"""What the timeline's picture contains, as it plays and after each kind of edit."""

import pytest

STAGE = (0, 0, 1040, 300)
PLAYHEAD, MUTE, SOLO = 0xFF5A5F, 0xF08A4B, 0xF5D547
SUN, KITE, BOX, MOON = 0xFFCC33, 0x3399FF, 0xFF66CC, 0x9999CC
HOME = {SUN: (120, 220), KITE: (420, 220), BOX: (660, 220), MOON: (920, 220)}


def x_at(seconds):
    return round(220 + 100 * seconds)


def centre(points):
    assert points
    return tuple(sum(axis) / len(points) + 0.5 for axis in zip(*points))


def is_at(picture, color, place):
    return centre(picture.find(color, STAGE)) == pytest.approx(place, abs=1.5)


def playhead(picture):
    return centre(picture.find(PLAYHEAD, (0, 340, 1040, 630)))[0]


def track_order(picture):
    """Each track has a stripe of its subject's colour at the window's edge."""
    stripes = {color: picture.find(color, (2, 340, 3, 640)) for color in HOME}
    return sorted((color for color in HOME if stripes[color]), key=stripes.get)


@pytest.fixture
def paused(screenshot):
    """The picture after a pause, a click on the ruler at a time, and some more input."""
    return lambda seconds, words="": screenshot("timeline", "--input", f"Space {x_at(seconds)},320 {words}")


def test_playing_animates_all_but_the_muted_track(screenshot):
    picture = screenshot("timeline", "--frames", 180)
    assert playhead(picture) == pytest.approx(x_at(3), abs=1)

    # The sun is halfway along its move, and halfway from gold to red. It has grown from 28 to 43.6.
    sun = picture.find(lambda r, g, b: r == 255 and abs(g - 128) <= 1 and b == 51, STAGE)
    assert centre(sun) == pytest.approx((260, 140), abs=1.5)
    assert (len(sun) / 3.1416) ** 0.5 == pytest.approx(43.6, abs=1)

    assert is_at(picture, MOON, HOME[MOON])
    assert centre(picture.find(MUTE, (0, 340, 220, 640))) == pytest.approx((33, 617), abs=2)
    assert not picture.find(SOLO)
    assert track_order(picture) == [SUN, KITE, BOX, MOON]


def test_the_show_starts_again_at_its_end(screenshot):
    assert playhead(screenshot("timeline", "--frames", 9 * 60)) == pytest.approx(x_at(1), abs=1)


def test_a_scrub_follows_the_mouse_and_a_pause_holds_it(paused):
    picture = paused(6, f"{x_at(6)},320:{x_at(1.75)},100")
    assert playhead(picture) == pytest.approx(x_at(1.75), abs=1)
    assert is_at(picture, KITE, (485, 155))


def test_a_click_toggles_mute(paused):
    picture = paused(0.9, "33,481 33,617")
    assert is_at(picture, KITE, HOME[KITE])
    assert is_at(picture, MOON, (920, 217))


def test_a_solo_stills_the_other_tracks(paused):
    picture = paused(3.5, "65,481")
    assert picture.find(SOLO)
    assert is_at(picture, KITE, (550, 90))
    assert all(is_at(picture, color, HOME[color]) for color in (SUN, BOX, MOON))


def test_an_event_dragged_to_another_track_moves_that_subject(paused):
    # The kite's first move goes to the sun's channel, a second later, and the sun's own goes to the moon.
    picture = paused(1 + 1.75, "400,355:400,589 300,453:400,355")
    assert is_at(picture, KITE, HOME[KITE])
    sun = picture.find(lambda r, g, b: r == 255 and b == 51, STAGE)
    assert centre(sun) == pytest.approx((185, 155), abs=1.5)


def test_an_event_stays_out_of_a_channel_of_another_type(paused):
    picture = paused(1.75, "300,453:300,385")
    assert is_at(picture, KITE, (485, 155))


def test_keys_reorder_tracks_and_stop_at_the_ends(paused):
    picture = paused(0, "Up Down 120,600 Down Up Up Up Up")
    assert track_order(picture) == [MOON, KITE, SUN, BOX]


def test_a_deleted_track_leaves_its_subject_at_rest(paused):
    picture = paused(3, "Delete")
    assert track_order(picture) == [KITE, BOX, MOON]
    assert is_at(picture, SUN, HOME[SUN])


def test_every_track_can_be_deleted(example):
    result = example("timeline", "--input", "Delete " * 5 + "Up 400,355:500,453", "--frames", 2)
    assert (result.returncode, result.stderr) == (0, "")


def test_unknown_input_is_named(example):
    result = example("timeline", "--input", "Space 1,2,3", "--frames", 1)
    assert result.returncode == 1
    assert "'1,2,3' is not a key" in result.stderr
