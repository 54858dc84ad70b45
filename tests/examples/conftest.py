"""Runs the programs that open a window, as scripts/test built them, on a display of their own."""

import os
import shutil
import struct
import subprocess
import zlib
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("MORTISE_BUILD", ROOT / "build/test"))


def lacking(reason):
    """Skips the test, unless the caller has promised that everything is installed."""
    (pytest.fail if os.environ.get("MORTISE_WINDOWS") else pytest.skip)(reason)


def paeth(left, up, corner):
    guess = left + up - corner
    return min((left, up, corner), key=lambda value: abs(guess - value))


def unfilter(kind, row, above):
    """Undoes one of PNG's five filters on a row of three-byte pixels."""
    if kind == 0:
        return row
    if kind == 2:
        return bytes((byte + up) & 255 for byte, up in zip(row, above))
    done = bytearray(3)
    for byte, up, corner in zip(row, above, bytes(3) + above):
        left = done[-3]
        if kind == 3:
            left = (left + up) // 2
        elif kind == 4 and up != corner:
            left = paeth(left, up, corner)
        done.append((byte + left) & 255)
    return bytes(done[3:])


class Picture:
    """The pixels of an RGB PNG. `picture[x, y]` is (red, green, blue), counted from the top left."""

    def __init__(self, path):
        data = Path(path).read_bytes()
        assert data.startswith(b"\x89PNG\r\n\x1a\n")
        self.width, self.height, *form = struct.unpack_from(">IIBBBBB", data, 16)
        assert form == [8, 2, 0, 0, 0]

        packed, at = b"", 8
        while at < len(data):
            size, kind = struct.unpack_from(">I4s", data, at)
            packed += data[at + 8 : at + 8 + size] if kind == b"IDAT" else b""
            at += size + 12

        raw, stride = zlib.decompress(packed), 3 * self.width + 1
        self.rows, row = [], bytes(stride - 1)
        for at in range(0, len(raw), stride):
            row = unfilter(raw[at], raw[at + 1 : at + stride], row)
            self.rows.append(list(zip(row[0::3], row[1::3], row[2::3])))

    def __getitem__(self, point):
        x, y = point
        return self.rows[y][x]

    def find(self, wanted, box=None):
        """Every (x, y) in the box (left, top, right, bottom) that is 0xRRGGBB, or passes wanted(r, g, b)."""
        left, top, right, bottom = box or (0, 0, self.width, self.height)
        exact = None if callable(wanted) else tuple(wanted.to_bytes(3, "big"))
        return [
            (x, y)
            for y in range(top, bottom)
            for x, pixel in enumerate(self.rows[y][left:right], left)
            if (pixel == exact if exact else wanted(*pixel))
        ]


@pytest.fixture(scope="session")
def display():
    if not shutil.which("Xvfb"):
        lacking("Xvfb is not installed")
    # Xvfb picks a free display, and prints its number once it is ready.
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1600x1000x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            number = server.stdout.readline().strip()
            assert number, "Xvfb did not start"
            yield f":{number}"
        finally:
            server.terminate()


@pytest.fixture
def built():
    """built(NAME) is the path of a program."""

    def find(name):
        program = BUILD / "examples" / name / name
        if not program.exists():
            lacking(f"{name} was not built: .ci/run installs the libraries that it needs")
        return program

    return find


@pytest.fixture
def example(built, display, tmp_path):
    """example(NAME, ARGUMENT..., VARIABLE=VALUE...) runs a program in tmp_path. None unsets a variable."""

    def run(name, *arguments, **variables):
        environment = {
            **os.environ,
            "DISPLAY": display,
            "WAYLAND_DISPLAY": None,
            "XDG_RUNTIME_DIR": str(tmp_path),
            "LIBGL_ALWAYS_SOFTWARE": "1",
            # Mesa and Xlib keep memory until exit. The C suites check the examples' own code for leaks.
            "ASAN_OPTIONS": "detect_leaks=0",
            "UBSAN_OPTIONS": "halt_on_error=1:print_stacktrace=1",
            **variables,
        }
        return subprocess.run(
            [built(name), *map(str, arguments)],
            cwd=tmp_path,
            env={key: value for key, value in environment.items() if value is not None},
            capture_output=True,
            text=True,
            timeout=120,
        )

    return run


@pytest.fixture
def screenshot(example, tmp_path):
    """screenshot(NAME, ARGUMENT...) runs a program with --screenshot, and returns its Picture."""

    def take(name, *arguments, **variables):
        result = example(name, *arguments, "--screenshot", "shot.png", **variables)
        assert result.returncode == 0, result.stderr
        return Picture(tmp_path / "shot.png")

    return take
