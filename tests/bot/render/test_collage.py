from dataclasses import replace

from PIL import Image

from bot.render.board.camera import aim
from bot.render.board.field import arrange, draw_field
from bot.render.board.ground import ground
from bot.render.canvas.collage import Collage
from bot.render.canvas.colours import GOLD, SAND, SKIN
from bot.render.canvas.palette import indexed
from bot.render.canvas.pen import lay
from tests.bot.render import scenes


def test_a_picture_mended_from_an_earlier_one_is_the_one_drawn_afresh():
    first = scenes.brawl()
    moved = replace(first.pieces[0], at=(9, 9, 45))
    camera = aim(first, 880)
    bare = ground(first.boards, camera, 4)
    for scene in (
        first,
        replace(first, pieces=(moved, *first.pieces[2:])),
        first.under(scenes.ghosts()),
        first,
    ):
        afresh = indexed(arrange(scene, camera).patch(bare.crop, (0, 0, *bare.size)), 4)
        assert draw_field(scene, camera, 4).tobytes() == afresh.tobytes()


def test_the_same_things_in_another_order_are_another_picture():
    sand = indexed(Image.new("RGB", (9, 9), SAND), 4)
    squares = {colour: Image.new("RGBa", (5, 5), colour) for colour in (GOLD, SKIN)}
    for colours in ((GOLD, SKIN), (SKIN, GOLD)):
        collage = Collage(sand.size)
        for colour in colours:
            lay(collage, squares[colour], (0, 0))
        assert collage.onto(sand.crop, "sand", 4).convert("RGB").getpixel((2, 2)) == colours[-1]
