from io import BytesIO
from random import Random

import pytest
from PIL import Image, ImageOps

from tests.support.mazes import drawn
from tests.support.reading import notes, read
from webapp.core.generators import generate
from webapp.core.messages import InputError

MAZE = generate("loops", 11, 15, 3)


def image_of(maze, scale=1):
    image = Image.frombytes("L", (maze.cols, maze.rows), bytes(255 - 255 * w for w in maze.walls))
    return ImageOps.scale(image, scale, Image.Resampling.NEAREST)


def saved(image, form="PNG"):
    buffer = BytesIO()
    image.save(buffer, form)
    return buffer.getvalue()


@pytest.mark.parametrize("scale", [1, 2, 7, 12.4])
@pytest.mark.parametrize("mode", ["1", "L", "LA", "P", "RGB", "RGBA"])
def test_any_colour_mode_and_block_size_gives_the_maze(mode, scale):
    assert read(saved(image_of(MAZE, scale).convert(mode))).maze == MAZE


@pytest.mark.parametrize(
    ("form", "mode"),
    [("GIF", "P"), ("BMP", "1"), ("JPEG", "RGB"), ("JPEG", "CMYK"), ("WEBP", "RGB")],
)
def test_other_file_types_give_the_maze(form, mode):
    assert read(saved(image_of(MAZE, 10).convert(mode), form)).maze == MAZE


def test_sixteen_bit_greys_are_not_clipped():
    image = image_of(MAZE).convert("I").point(lambda value: value * 200 + 5000).convert("I;16")
    assert read(saved(image)).maze == MAZE


def test_transparent_is_floor():
    image = Image.new("RGBA", (MAZE.cols, MAZE.rows), "black")
    image.putalpha(ImageOps.invert(image_of(MAZE)))
    assert read(saved(image)).maze == MAZE


def test_green_and_red_mark_the_ends():
    image = ImageOps.colorize(image_of(drawn("##### #S..# #..E# #####")), "navy", "wheat")
    image.putpixel((3, 1), (0, 200, 0))
    image.putpixel((1, 2), (220, 0, 0))
    assert read(saved(image)).maze == drawn("##### #..S# #E..# #####")
    assert "“#00c800” means entrance" in notes(saved(image))


def test_a_margin_is_left_out_and_said():
    data = saved(ImageOps.expand(image_of(MAZE, 8), 5, "white"))
    assert read(data).maze == MAZE
    assert "margin" in notes(data)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (saved(Image.new("1", (4001, 4000))), "16,000,000 pixels"),
        (saved(image_of(generate("winding", 255, 9, 1)).resize((9, 256))), "not a grid|past"),
        (saved(Image.frombytes("RGB", (40, 40), Random(1).randbytes(4800))), "not a grid"),
        (saved(Image.new("L", (9, 9))), "one colour"),
        (saved(image_of(MAZE, 30))[:150], "damaged"),
    ],
    ids=["too large", "too many cells", "a photo", "blank", "cut short"],
)
def test_other_pictures_are_refused_with_the_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        read(data)
