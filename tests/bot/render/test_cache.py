from PIL import Image

from bot.render.canvas.cache import PictureCache


def test_the_picture_unused_for_longest_is_dropped_when_the_budget_is_spent():
    drawn = []

    @PictureCache(megabytes=0.1)
    def square(name):
        drawn.append(name)
        return Image.new("RGB", (100, 100))

    for name in "abacab":
        square(name)
    assert drawn == list("abcb")
