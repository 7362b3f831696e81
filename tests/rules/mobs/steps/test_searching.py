"""Who searches for a special character, and what that costs them."""

import pytest

from tests.rules.mobs.builder import BOY, LAD, NOB, SPANNER, YOOF, Battle


def seeking(battle, special="painboy", **rolls):
    battle.red.hoard = 30
    return battle.after(**rolls).until("set your boyz").answer(special)


@pytest.mark.rule("MOB-60")
def test_the_player_picks_the_searchers():
    battle = seeking(Battle(), mining=[6, 2]).answer(f"add:{LAD}")
    assert battle.asked.options[0].label == "Send Lad"
    battle.answer("go").finish()
    assert battle.table.state.books[0].searchers == [LAD]
    assert battle.income() == {"mining": 8}


def test_back_drops_the_picks_and_then_the_search():
    battle = seeking(Battle()).answer(f"add:{LAD}", "back")
    assert battle.offered == ["2", f"add:{BOY}", f"add:{LAD}", "back"]
    assert battle.answer("back").asked.task == "set your boyz to work"


@pytest.mark.rule("MOB-60")
@pytest.mark.parametrize("skill", ["dok", "fixer"])
def test_one_who_has_tended_the_fallen_cannot_search(skill):
    battle = Battle().fell(YOOF).wrecked()
    battle.boy.skills = [skill]
    assert seeking(battle).asked.options[0].label == "Send Lad"
    assert battle.offered == ["1", "back"]


@pytest.mark.rule("MOB-60")
def test_either_of_two_doks_may_search_if_only_one_was_needed():
    battle = Battle().fell(YOOF)
    battle.boy.skills = battle.red.warrior(LAD).skills = ["dok"]
    assert seeking(battle).offered == ["1", f"add:{BOY}", f"add:{LAD}", "back"]
    assert battle.answer(f"add:{LAD}").offered == ["go", "back"]


@pytest.mark.rule("MOB-60")
def test_a_searcher_does_not_visit_the_dok():
    battle = Battle()
    for id in (NOB, SPANNER, BOY):
        battle.red.warrior(id).injuries = ["eye"]
    seeking(battle, search=[6]).answer(f"add:{BOY}", "go").shop().answer("dok")
    assert battle.offered == [str(NOB), str(SPANNER), "back"]


@pytest.mark.rule("MOB-52", "MOB-66")
@pytest.mark.parametrize(("special", "size"), [("painboy", "two"), ("deffkopta-mek", "three")])
def test_the_offer_says_what_he_counts_as(special, size):
    assert f"counts as {size}" in seeking(Battle(), special).answer(2).until("hire a special").asked.hint
