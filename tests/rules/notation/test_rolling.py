from random import Random

import pytest

from rules.notation import roll


class Loaded(Random):
    def __init__(self, faces):
        super().__init__()
        self.faces = list(faces)

    def choice(self, faces):
        assert self.faces[0] in faces
        return self.faces.pop(0)


@pytest.mark.parametrize(
    ("text", "faces", "totals"),
    [
        ("2+3*4-10/3-1", [], [10]),
        ("24/2/3*2", [], [8]),
        ("-(1d6+2)*3", [4], [-18]),
        ("-7/2", [], [-4]),
        ("4d6kh3", [2, 6, 1, 4], [12]),
        ("5d6dl1dh1", [2, 6, 1, 4, 3], [9]),
        ("2d6kh5", [2, 6], [8]),
        ("1d20+5 dis", [17, 3], [8]),
        ("2d6ro1", [1, 1, 5], [6]),
        ("1d6rr<3", [1, 2, 1, 3], [3]),
        ("2d6!", [6, 6, 1, 2], [15]),
        ("2d6!kh1", [6, 3, 5], [6]),
        ("2d6!!kh1", [6, 3, 5], [9]),
        ("3d6mi2ma5", [1, 3, 6], [10]),
        ("3d6>4", [4, 5, 6], [2]),
        ("2x 1d20+5>=13+2", [10, 9], [1, 0]),
        ("d66", [61], [61]),
        ("6sf", [1, 2, 3, 4, 5, 6], [6]),
    ],
)
def test_known_dice_give_known_totals(text, faces, totals):
    dice = Loaded(faces)
    assert roll(text, dice).totals == totals
    assert not dice.faces
