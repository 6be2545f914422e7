from io import BytesIO
from random import Random

import pytest
from PIL import Image, ImageOps

from tests.support.mazes import drawn
from tests.support.reading import notes, read
from webapp.maze.generators import generate
from webapp.messages import InputError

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


@pytest.mark.parametrize("mode", ["L", "RGB", "I;16"])
@pytest.mark.parametrize(("wall", "floor"), [(0, 1), (1, 0), (7, 9)])
def test_shades_that_are_only_numbers_give_the_maze(mode, wall, floor):
    image = image_of(MAZE, 3).point(lambda value: floor if value else wall)
    assert read(saved(image.convert("I").convert(mode))).maze == MAZE


def test_white_on_transparent_is_wall():
    image = Image.new("RGBA", (MAZE.cols, MAZE.rows), "white")
    image.putalpha(ImageOps.invert(image_of(MAZE)))
    assert read(saved(image)).maze == MAZE


@pytest.mark.parametrize("form", ["PNG", "JPEG", "WEBP"])
def test_damaged_exif_data_does_not_keep_a_picture_from_opening(form):
    exif, random = Image.Exif(), Random(1)
    exif.update({274: 3, 282: 72.0, 271: "Maker", 296: 2})
    for _ in range(150):
        damaged, buffer = bytearray(exif.tobytes()), BytesIO()
        damaged[random.randrange(6, len(damaged))] = random.choice([0, 1, 2, 5, 11, 255])
        image_of(MAZE, 8).save(buffer, form, exif=bytes(damaged), lossless=True, quality=95)
        assert sum(read(buffer.getvalue()).maze.walls) == sum(MAZE.walls)
