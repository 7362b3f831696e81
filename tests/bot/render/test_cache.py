import pytest
from PIL import Image

from bot.render.canvas.cache import PictureCache, treasured


def test_the_picture_unused_for_longest_is_dropped_when_the_budget_is_spent():
    drawn = []

    @PictureCache(megabytes=0.1)
    def square(name):
        drawn.append(name)
        return Image.new("RGB", (100, 100))

    for name in "abacab":
        square(name)
    assert drawn == list("abcb")


@pytest.mark.parametrize("mode", ["RGBa", "P"])
def test_a_slow_picture_that_was_pushed_out_comes_back_whole_without_being_drawn(mode):
    drawn = []

    @treasured
    def picture(side):
        drawn.append(side)
        return Image.radial_gradient("L").resize((side, side)).convert("RGBA").convert(mode)

    @treasured
    def megabytes(number):
        return Image.new("L", (1000, 1000))

    first = picture(20)
    for number in range(30):
        megabytes(number)
    again = picture(20)
    assert again is not first
    assert again == first
    assert drawn == [20]
