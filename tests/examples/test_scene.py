"""The scene example, judged by its pictures and by the scenes that it saves."""

import json
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
DEFAULT = ROOT / "examples/scene/scenes/default.json"
SKY = (20, 24, 36)
TRIANGLE = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"


def red(r, g, b):
    return r > 70 and r > 2 * g and r > 2 * b


def green(r, g, b):
    return g > 70 and g > 2 * r and g > 2 * b


def yellow(r, g, b):
    return r > 90 and 0.6 * r < g < 0.9 * r and b < 0.4 * r


def entity(position, scale=(1, 1, 1), **components):
    return {"components": {"Pose": {"position": position, "scale": scale}, **components}}


def by_label(node):
    children = node.get("entities") or node.get("children", [])
    found = {name: parts for child in children for name, parts in by_label(child).items()}
    if "label" in node:
        found[node["label"]] = node["components"]
    return found


@pytest.fixture
def still(screenshot, tmp_path):
    """still(ENTITY...) draws one frame, from ten metres along +Z."""

    def draw(*entities, origin=(0, 0, 0), options=()):
        root = {**entity(origin), "children": [entity([0, 0, 10], Camera={}), *entities]}
        (tmp_path / "still.json").write_text(json.dumps({"version": 1, "entities": [root]}))
        return screenshot("scene", "--scene", "still.json", "--frames", 1, *options)

    return draw


def test_the_default_scene_has_a_lit_arm_and_bodies_that_fall(screenshot, tmp_path):
    before = screenshot("scene", "--frames", 1)
    after = screenshot("scene", "--save", "after.json")
    high, low = (420, 0, 640, 200), (420, 300, 640, 500)
    assert len(before.find(red, high)) > 2000 > 200 > len(before.find(red, low))
    assert len(after.find(red, low)) > 2000 > 200 > len(after.find(red, high))
    assert len(after.find(yellow, (150, 50, 450, 350))) > 2000
    assert after[5, 5] == SKY

    start, end = (by_label(json.loads(path.read_text())) for path in (DEFAULT, tmp_path / "after.json"))
    assert end["blue box"]["Pose"]["position"][1] < 1 < start["blue box"]["Pose"]["position"][1]
    assert end["elbow"]["Pose"]["rotation"] != pytest.approx(start["elbow"]["Pose"]["rotation"], abs=0.01)


def test_a_saved_scene_loads_as_the_same_scene(screenshot, tmp_path):
    first = screenshot("scene", "--frames", 40, "--save", "first.json")
    second = screenshot("scene", "--frames", 1, "--scene", "first.json", "--save", "second.json")
    assert (tmp_path / "first.json").read_text() == (tmp_path / "second.json").read_text()
    assert first.rows == second.rows


NEAR_AND_FAR = [
    entity([-2, 0, 3], Renderable={"path": "sphere", "color": [1, 0, 0]}),
    entity([2, 0, -3], Renderable={"path": "sphere", "color": [0, 1, 0]}),
    entity([0, 0, 30], PointLight={}),
]


def test_distance_shrinks_things_only_in_perspective(still):
    for options, ratio in (((), (13 / 7) ** 2), (["--orthographic"], 1)):
        picture = still(*NEAR_AND_FAR, options=options)
        near, far = picture.find(red, (250, 240, 480, 360)), picture.find(green, (480, 240, 710, 360))
        assert len(near) / len(far) == pytest.approx(ratio, rel=0.1)


def test_ten_thousand_kilometres_away_the_picture_is_the_same(still):
    # A float's step is a metre there.
    scene = [*NEAR_AND_FAR, entity([0.3125, 1.1875, 0.4375], Renderable={"path": "cube"})]
    assert still(*scene).rows == still(*scene, origin=(1e7, -1e7, 1e7)).rows


def test_each_term_of_a_light_shows(still):
    light = {"ambient": [0, 0, 0.5], "diffuse": [1, 0, 0], "specular": [0, 1, 0], "casts_shadows": True}
    picture = still(
        entity([0, 0, -0.5], [12, 8, 1], Renderable={"path": "cube"}),
        entity([2, 0, 2], Renderable={"path": "cube"}),
        entity([0, 0, 4], PointLight=light),
    )
    highlight, aside, shadow = picture[480, 300], picture[250, 300], picture[700, 300]
    assert highlight[0] > 250 and highlight[1] > 140
    assert 170 < aside[0] < 230 and aside[1] < 10
    assert shadow == pytest.approx((0, 0, 255 * 0.5 ** (1 / 2.2)), abs=2)


def test_a_model_is_framed_and_has_its_material(screenshot, tmp_path):
    (tmp_path / "far.mtl").write_text("newmtl leaf\nKd 0 1 0\n")
    (tmp_path / "far é.obj").write_text(
        "mtllib far.mtl\nusemtl leaf\nv 9000 0 0\nv 9500 0 0\nv 9250 500 0\nf 1 2 3\n"
    )
    xs, ys = zip(*screenshot("scene", "far é.obj", "--frames", 1).find(green))
    assert 0 < min(xs) < 400 and 560 < max(xs) < 959
    assert 0 < min(ys) < 150 and 450 < max(ys) < 599


def scene_of(*entities):
    return json.dumps({"version": 1, "entities": [entity([0, 0, 0], Camera={}), *entities]})


@pytest.mark.parametrize(
    "arguments, text, cause",
    [
        (["absent.obj"], "", "'absent.obj': No such file"),
        (["in.obj"], TRIANGLE + "f 1 2 99\n", "cannot load the model 'in.obj'"),
        (["--scene", "in.json"], '{"version": 1,', "cannot load 'in.json'"),
        (["--scene", "in.json"], '{"version": 1}', "no entity with both a Camera and a Pose"),
        (["--scene", "in.json"], scene_of(entity([0, 0, 0], Renderable={"path": "cub"})), "'cub'"),
        (
            ["--scene", "in.json"],
            scene_of(entity([0, 0, 0], Renderable={"path": "cube", "mesh": 1})),
            "no mesh of that number",
        ),
    ],
    ids=["missing model", "broken model", "broken scene", "no camera", "unknown path", "unknown mesh"],
)
def test_bad_input_is_named_and_nothing_is_written(example, tmp_path, arguments, text, cause):
    for name in ("in.obj", "in.json"):
        (tmp_path / name).write_text(text)
    result = example("scene", *arguments, "--screenshot", "out.png", "--save", "out.json")
    assert result.returncode == 1 and cause in result.stderr
    assert not list(tmp_path.glob("out.*"))


def test_with_no_display_the_error_says_so(example):
    result = example("scene", DISPLAY=None)
    assert result.returncode == 1 and "there is no display" in result.stderr
