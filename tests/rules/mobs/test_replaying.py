"""A post-game that is played again after an undo."""

import pytest

from tests.rules.mobs.builder import BOY, LAD, TRUKK, Battle


@pytest.mark.rule("MOB-H5")
def test_each_d66_stands_though_the_report_has_changed():
    first = Battle().fell(LAD).wrecked().after(injury=[21], damage=[23]).finish()
    again = Battle().fell(BOY, LAD).wrecked()
    again.standing = {1: first.table.state.books[0].d66}
    again.after(injury=[31, 66], damage=[66]).finish()
    assert (again.boy.injuries, again.red.warrior(LAD).injuries) == (["eye"], ["chest"])
    assert again.red.vehicle(TRUKK).damage == ["bent-chassis"]
    assert "**Lad** rolled 21 before the undo, and that stands." in again.story


@pytest.mark.rule("MOB-H5")
def test_a_dok_gives_no_second_choice_but_a_typed_roll_can_be_mended():
    battle = Battle(physical_rolls="on").fell(BOY).fell(LAD, roll=31)
    battle.red.warriors[0].skills, battle.standing = ["dok"], {1: {BOY: 21, LAD: 11}}
    battle.after(injury=[66, 44])
    assert (battle.boy.injuries, battle.red.warrior(LAD).injuries) == (["chest"], ["eye"])
