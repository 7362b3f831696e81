from io import BytesIO

from PIL import Image, ImageSequence

from bot.render.board import replay
from bot.render.board.replay import draw_replay
from tests.bot.render import scenes
from tests.bot.render.scenes import NAMES, piece

DRIVE = [scenes.scene([piece("A1", "bike", 5 + step, 9)]) for step in range(12)]


def frames(gif):
    return [frame.convert("RGB") for frame in ImageSequence.Iterator(Image.open(BytesIO(gif)))]


def test_fields_of_different_shapes_share_one_frame_size():
    wide, square = scenes.horizon(), scenes.smash()
    shown = frames(draw_replay([wide, square], NAMES))
    assert len(shown) == 2
    assert shown[0].size == frames(draw_replay([square], NAMES))[0].size


def test_a_long_game_is_thinned_and_keeps_both_ends(monkeypatch):
    monkeypatch.setattr(replay, "MOST_FRAMES", 4)
    shown = frames(draw_replay(DRIVE, NAMES))
    assert len(shown) == 4
    assert [shown[0], shown[-1]] == frames(draw_replay([DRIVE[0], DRIVE[-1]], NAMES))


def test_frames_are_dropped_until_the_file_fits(monkeypatch):
    limit = len(draw_replay(DRIVE, NAMES)) - 1
    monkeypatch.setattr(replay, "MOST_BYTES", limit)
    assert len(draw_replay(DRIVE, NAMES)) < limit


def test_the_camera_keeps_still_on_a_long_field():
    boards = scenes.horizon().boards
    start, end = frames(
        draw_replay([scenes.scene([piece("A1", "bike", x, 3)], boards) for x in (45, 70)], NAMES)
    )
    far_side = (0, 90, 600, 250)
    assert start.tobytes() != end.tobytes()
    assert start.crop(far_side).tobytes() == end.crop(far_side).tobytes()
