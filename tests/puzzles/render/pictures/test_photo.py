import base64
import io
import sys

import pytest
from PIL import Image

from puzzles.board import Board
from puzzles.errors import PuzzleError
from puzzles.render.pictures.board import board_picture
from puzzles.render.pictures.photo import photo_url
from tests.support.svg import find

ORIENTATION, MAKER = 0x0112, 0x010F


def test_a_photograph_is_turned_upright_cropped_and_stripped_of_metadata(tmp_path):
    sideways = Image.new("RGB", (40, 40), "black")
    sideways.paste("white", (0, 0, 20, 40))
    tags = Image.Exif()
    tags.update({ORIENTATION: 6, MAKER: "a camera"})
    sideways.save(tmp_path / "photo.jpg", exif=tags)
    cut = Image.open(io.BytesIO(base64.b64decode(photo_url(tmp_path / "photo.jpg", 2, 4).partition(",")[2])))
    assert cut.width == 2 * cut.height
    assert cut.getpixel((cut.width - 1, 0))[0] > 200 > 50 > cut.getpixel((0, cut.height - 1))[0]
    assert not cut.getexif()


def test_each_tile_is_a_window_on_its_home_in_the_image():
    svg = board_picture(Board.of([[3, 1], [0, 2]]), image="data:,").svg()
    assert [window.get("viewBox").split()[:2] for window in find(svg, "svg")] == [
        ["65", "65"],
        ["65", "1"],
        ["1", "65"],
    ]
    assert len(find(svg, "image")) == 1


@pytest.mark.parametrize("keep", [0, 10, 60])
def test_a_damaged_image_is_a_clear_error(tmp_path, keep):
    path = tmp_path / "photo.png"
    Image.effect_noise((40, 40), 50).save(path)
    path.write_bytes(path.read_bytes()[:keep])
    with pytest.raises(PuzzleError, match=r"photo\.png: cannot read: it is not a whole image"):
        photo_url(path, 3, 3)


def test_an_image_of_too_many_pixels_is_refused_before_it_is_decoded(tmp_path):
    Image.new("1", (10_000, 9_000)).save(tmp_path / "vast.png")
    with pytest.raises(PuzzleError, match="too many pixels"):
        photo_url(tmp_path / "vast.png", 3, 3)


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "PIL", None)
    with pytest.raises(PuzzleError, match=r"pip install .*\[view\]"):
        photo_url("photo.png", 3, 3)
