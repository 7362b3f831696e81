"""What a pack can give a faction of its own."""

import pytest

from rules.core.content.packs import merging
from rules.core.model import RefusedError
from rules.registry import read_pack
from tests.rules.mobs.builder import BOY, Battle, give


def battle_with(pack):
    game, changes = read_pack(f'game = "mobs"\n{pack}'.encode())
    return Battle(content=merging.playable(game, [changes]))


OWN_TABLE = """[factions.gorkers]
advances = [{ least = 2 }, { least = 6, stats = ["T"] }, { least = 9, stats = ["I", "A"] }]"""


@pytest.mark.rule("MOB-34")
@pytest.mark.parametrize(("dice", "gained"), [([4, 4], "+1 T"), ([6, 6], "+1 A")])
def test_a_faction_rolls_on_its_own_advance_table(dice, gained):
    battle = battle_with(OWN_TABLE)
    battle.boy.advances_due = battle.blue.warrior(BOY).advances_due = 1
    battle.after(advance=[*dice, 4, 4], which_stat=[4] * (dice == [6, 6])).finish()
    assert [battle.events("advanced", seat)[0].gained for seat in (0, 1)] == [gained, "+1 BS"]


def test_an_advance_table_must_be_in_order():
    with pytest.raises(RefusedError, match="from the least to the most"):
        battle_with("[factions.gorkers]\nadvances = [{ least = 7 }, { least = 2 }]")


@pytest.mark.rule("MOB-53", "MOB-S62")
def test_with_no_profit_step_all_income_is_kept_and_a_loota_adds_a_toof():
    battle = battle_with("[factions.gorkers]\nprofit_step = false")
    battle.boy.skills, battle.side.income, battle.report.sides[1].income = ["loota"], 40, 40
    battle.after(loota=[6])
    while not battle.events("earned", 1):
        battle.answer("no")
    assert battle.income() == {"scenario": 40, "mining": 3, "loot": 1}
    assert (battle.red.hoard, battle.blue.hoard) == (44, 16)


@pytest.mark.rule("MOB-S52")
@pytest.mark.parametrize(
    ("pack", "offered"),
    [
        ("[gear.bow]\nruns_and_shoots = true", ["kool", "hipshoota"]),
        ("[gear.shoota]\nruns_and_shoots = true", ["kool", "bomma"]),
        ("[types.boy]\nruns_and_shoots = true", ["kool", "bomma"]),
    ],
)
def test_hipshoota_is_rerolled_by_one_who_can_already_run_and_shoot(pack, offered):
    battle = battle_with(pack)
    give(battle.red, BOY, "shoota")
    battle.boy.advances_due = 1
    assert battle.after(advance=[1, 2], skill=[1, 2, 4]).answer("dakka").offered == offered
