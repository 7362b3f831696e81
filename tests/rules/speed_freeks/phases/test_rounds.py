"""Initiative, and what does and does not last from one round to the next."""

import pytest

from rules.core.engine import runner
from rules.core.engine.setup import Entrant
from rules.core.model import IllegalAnswerError
from rules.speed_freeks.phases.cunning import RollCunning, SplitDice
from rules.speed_freeks.phases.damage import destroy
from rules.speed_freeks.phases.fight import Strike
from rules.speed_freeks.phases.rounds import StartFight, StartRound, StartVroom
from rules.speed_freeks.phases.vroom import RollVroom
from rules.speed_freeks.scenarios.ending import CheckEnd
from rules.speed_freeks.state import KeptCard
from tests.rules.speed_freeks.builder import BOLT, SHIELD, STAR, TARGET, Game, brawl

HITS = [TARGET] * 12


def smash(attacker=0):
    return Game("smash", entrants=[Entrant(carry_overs=["attacker"] * (s == attacker)) for s in (0, 1)])


def cunning(game, dice, **rolls):
    for seat, count in enumerate(dice):
        game.mob(seat, cunning=count)
    return game.rolling(**rolls).do(RollCunning()).state.initiative


def stalled_round(game, *splits, **orders):
    """A whole round in which nobody moves. Its events are all that `game.told` then holds."""
    runner.reconsider(game)
    game.events = []
    return game.rolling(Vroom=[STAR] * 20).answer(*splits).obeying(**orders)


@pytest.mark.rule("SF-SCN-SMASH-5")
@pytest.mark.parametrize("attacker", [0, 1])
@pytest.mark.parametrize("number", [1, 2, 5])
def test_the_attackers_bonus_is_for_the_first_round_only(attacker, number):
    game = smash(attacker)
    game.state.round = number
    defender_wins = [STAR, BOLT] if attacker == 0 else [BOLT, STAR]
    holder = cunning(game, (1, 1), Cunning=[SHIELD, SHIELD, *defender_wins])
    assert holder == (attacker if number == 1 else 1 - attacker)


@pytest.mark.rule("R-07", "SF-SCN-SMASH-5")
def test_the_attackers_bonus_is_one_point_on_every_cunning_roll_and_on_nothing_else():
    game = smash()
    assert cunning(game, (1, 1), Cunning=[SHIELD, BOLT, SHIELD, SHIELD, STAR, BOLT]) == 0
    assert len(game.rolled("Cunning")) == 4
    assert cunning(smash(), (0, 1), Cunning=[STAR, SHIELD]) == 1
    assert cunning(smash(), (0, 0), roll_off=[4, 5, 8, 1]) == 1


@pytest.mark.rule("SF-CUN-4", "SF-CUN-5")
def test_points_and_not_hits_or_dice_win_the_initiative():
    assert cunning(Game(), (3, 1), Cunning=[STAR, STAR, TARGET, BOLT]) == 1
    assert cunning(Game(), (2, 1), Cunning=[SHIELD, SHIELD, TARGET]) == 0


@pytest.mark.rule("R-06")
def test_only_tied_leaders_roll_again():
    game = Game(players=3)
    assert cunning(game, (1, 1, 1), Cunning=[STAR, BOLT, BOLT, STAR, SHIELD, BOLT]) == 2
    assert len(game.rolled("Cunning")) == 5
    assert cunning(Game(), (0, 1), Cunning=[STAR, STAR, SHIELD], roll_off=[8, 1]) == 1


@pytest.mark.rule("SF-CUN-6")
def test_the_roll_off_is_on_a_d8():
    game = Game()
    cunning(game, (0, 0), roll_off=[1, 2])
    assert {draw.sides for roll in game.events[0].rolls for draw in roll.draws} == {8}


@pytest.mark.rule("SF-CUN-1", "SF-CUN-2", "R-05")
def test_a_split_is_secret_uses_all_ten_dice_and_gives_vroom_one_for_each_vehicle_left():
    game = Game()
    assert [split.secret for split in game.state.owed()] == [True, True]
    for illegal in ("0,4,5", "1,4,6", "0,3,7"):
        with pytest.raises(IllegalAnswerError):
            game.answer(illegal)
    game.set("A4", lost="guns").do(SplitDice()).answer("7,3,0", "0,10,0")
    assert game.told("splits_revealed")[0].splits == {0: (7, 3, 0), 1: (0, 10, 0)}


@pytest.mark.rule("R-49")
def test_a_player_with_no_vehicles_neither_splits_nor_rolls():
    game = Game(players=3).only(A1=(9, 9, 0), C1=(30, 20, 0)).do(SplitDice())
    assert [split.seat for split in game.state.owed()] == [0, 2]
    assert cunning(game, (0, 0, 0), roll_off=[1, 2, 8]) == 2
    assert game.rolled("roll-off") == [1, 2]


@pytest.mark.rule("SF-CUN-5", "SF-FIG-1", "SF-SHO-3")
def test_each_round_everyone_moves_shoots_and_fights_once_from_that_rounds_holder():
    game = Game().only(A2=(9, 9, 0), B2=(13, 9, 180))
    for splits, order in [(("1,1,8", "0,1,9"), ["A2", "B2"]), (("0,1,9", "1,1,8"), ["B2", "A2"])] * 2:
        stalled_round(game.rolling(Cunning=[BOLT]), *splits)
        for kind in ("vroom_rolled", "shot", "fought"):
            assert [event.vehicle for event in game.told(kind)] == order


@pytest.mark.rule("SF-CUN-3", "R-26")
def test_unused_shooting_dice_are_not_kept():
    game = Game().only(A2=(9, 9, 0), B2=(19, 9, 0)).set("A2", shooting=3).do(StartRound())
    assert not stalled_round(game, "0,10,0", "0,10,0").told("shot")


@pytest.mark.rule("SF-SCN-BRAWL-5", "SF-SCN-SMASH-8", "R-32")
@pytest.mark.parametrize("start", [Game, smash])
def test_five_whole_rounds_are_played_and_no_fire_burns_after_the_last(start):
    game = start().only(A2=(4, 4, 180), B2=(28, 20, 0))
    for _ in range(4):
        assert not stalled_round(game, "0,1,9", "0,1,9").state.outcome
    stalled_round(game.set("A2", kept=[KeptCard(card=None)]), "0,1,9", "0,1,9")
    assert (game.state.outcome.ending, game.state.round, game.rolled("fire")) == ("time", 5, [])


@pytest.mark.rule("SF-TRL-4", "R-13")
def test_a_klass_trail_stays_spent_after_plain_moves_and_they_do_not_spend_it():
    game = brawl(A2=(2, 9, 0)).drive("A2", "short", bolt=True).drive("A2", "rokkit", bolt=True)
    game.do(StartRound()).drive("A2", "short").do(StartRound())
    with pytest.raises(IllegalAnswerError, match="only one Klass"):
        game.drive("A2", "hairpin left", bolt=True)


@pytest.mark.rule("SF-TRL-4")
def test_only_a_bolt_in_this_roll_opens_the_klass_trails():
    game = brawl(A2=(2, 9, 0)).set("A2", vroom=1).rolling(Vroom=[BOLT, TARGET, TARGET + 1])
    game.do(RollVroom(vehicle="A2")).answer("short, short")
    with pytest.raises(IllegalAnswerError, match="needs a bolt"):
        game.set("A2", vroom=2).do(RollVroom(vehicle="A2")).answer("rokkit, short")


@pytest.mark.rule("SF-TRL-3")
def test_spe_pieces_are_counted_over_the_whole_mobs_moves():
    game = brawl(A1=(9, 9, 0), A2=(25, 5, 0), A3=(33, 5, 0)).drive("A2", "corner left")
    game.drive("A3", "corner left")
    with pytest.raises(IllegalAnswerError, match="already spent its corner"):
        game.drive("A1", "corner right")


@pytest.mark.rule("C-6", "C-8")
def test_what_works_once_a_battle_is_not_renewed_by_a_new_round():
    game = brawl(A2=(3, 9, 0)).set("A2", jobs=["boosters"]).drive("A2", "extra, long, short, short", points=1)
    with pytest.raises(IllegalAnswerError, match="no ability left"):
        game.do(StartRound()).drive("A2", "extra, long, short, short", points=1)


@pytest.mark.rule("SF-CLAN-EVILSUNZ")
def test_evil_sunz_borrow_again_in_the_next_round_and_others_never():
    game = brawl(A2=(3, 5, 0), A3=(3, 9, 0), B2=(3, 13, 0), B3=(3, 17, 0)).mob(0, clan="evil-sunz")
    for _ in range(2):
        assert game.do(StartRound()).drive("A2", "boost").drive("A3", "boost").told("moved")
    with pytest.raises(IllegalAnswerError, match="already spent"):
        game.drive("B2", "boost").drive("B3", "boost")


@pytest.mark.rule("SF-CLAN-SNAKEBITES", "R-42")
def test_snakebites_get_their_reroll_each_round_and_a_roll_with_no_star_keeps_it():
    game = brawl(A2=(9, 9, 0)).mob(0, clan="snakebites")

    def points(*faces):
        game.set("A2", vroom=2).rolling(Vroom=faces, Vroom_reroll=[BOLT, BOLT])
        return game.do(RollVroom(vehicle="A2")).obeying()["A2"].points

    for _ in range(2):
        assert [points(SHIELD, SHIELD), points(STAR, SHIELD), points(STAR, SHIELD)] == [2, 3, 1]
        game.do(StartRound())


@pytest.mark.rule("SF-CLAN-BLOODAXES", "R-43")
def test_blood_axes_keep_every_vehicle_between_one_and_five_dice():
    game = brawl(A1=(9, 9, 0), A2=(9, 15, 0)).mob(0, clan="blood-axes", vroom=9).mob(1, vroom=1)
    game.do(StartVroom()).answer("5,3,1")
    for illegal in ("A2>A1", "A4>A2"):
        with pytest.raises(IllegalAnswerError):
            game.answer(illegal)
    game.answer("A1>A2")
    assert [game[key].vroom for key in ("A1", "A2", "A4")] == [4, 4, 1]


@pytest.mark.rule("SF-VRM-1", "R-09")
def test_the_holder_assigns_first_and_every_vehicle_gets_a_die():
    game = brawl(A1=(9, 9, 0), B1=(30, 9, 0)).mob(0, vroom=4).mob(1, vroom=4)
    game.state.initiative = 1
    assert game.do(StartVroom()).asked.seat == 1
    with pytest.raises(IllegalAnswerError):
        game.answer("4,0")


@pytest.mark.rule("SF-OBS-2", "R-27")
def test_obstacles_count_only_for_the_round_in_which_they_were_chosen():
    game = brawl(A2=(9, 9, 0)).obstacle("X1", 13, 9).mob(0, targets_obstacles=True).do(StartRound())
    assert not game.do(Strike(vehicle="A2")).asked


@pytest.mark.rule("SF-DMG-4", "C-7")
@pytest.mark.parametrize("out", [SHIELD, SHIELD + 1, BOLT])
def test_a_fire_costs_one_card_a_round_until_a_shield_or_bolt_puts_it_out(out):
    game = brawl().set("A1", lost=None, kept=[KeptCard(card="on-fire")])
    game.rolling(fire=[STAR, TARGET, TARGET + 1, out, STAR])
    assert [game.do(StartRound())["A1"].damage for _ in range(5)] == [1, 2, 3, 3, 3]


@pytest.mark.rule("R-32")
def test_fires_burn_in_the_last_rounds_order():
    game = brawl().set("A4", kept=[KeptCard(card=None)]).set("B4", kept=[KeptCard(card=None)])
    game.state.initiative = 1
    assert [event.vehicle for event in game.do(StartRound()).told("burned")] == ["B4", "A4"]


@pytest.mark.rule("C-7")
def test_a_kept_card_waits_through_the_rounds_for_its_own_roll():
    cards = [KeptCard(card="bent-steering"), KeptCard(card="jammed-gun")]
    game = brawl(A2=(9, 9, 0), B2=(18, 9, 0)).set("A2", kept=cards.copy(), vroom=1)
    game.do(RollVroom(vehicle="A2")).answer("short").do(StartFight()).do(StartRound())
    assert (game["A2"].kept, game["A2"].damage, game.rolled("fire")) == (cards, 0, [])


@pytest.mark.rule("C-8")
def test_a_grot_mechanic_mends_one_thing_a_round_on_a_bolt():
    game = (
        brawl().set("A4", jobs=["grot-mechanic"], damage=3).rolling(repair=[TARGET + 1, BOLT, SHIELD, BOLT])
    )
    assert [game.do(StartRound())["A4"].damage for _ in range(4)] == [3, 2, 2, 1]
    game.set("A4", kept=[KeptCard(card="jammed-gun")]).rolling(repair=[BOLT]).do(StartRound()).answer(
        "jammed-gun"
    )
    assert (game["A4"].damage, game["A4"].kept) == (1, [])


@pytest.mark.rule("R-31", "SF-SCN-HORIZON-8")
def test_a_mob_lost_in_an_earlier_batch_does_not_share_the_win():
    game = Game("horizon", 3).only(A1=(30, 9, 0), B1=(40, 9, 0), C1=(50, 9, 0))
    destroy(game, game["C1"], "edge")
    game.do(CheckEnd())
    for key in ("A1", "B1"):
        destroy(game, game[key], "edge")
    assert game.do(CheckEnd()).winners == [0, 1]


@pytest.mark.rule("SF-SCN-BRAWL-6", "R-33")
def test_kill_points_add_up_and_a_rivals_credit_lasts_from_round_to_round():
    game = brawl(A2=(9, 9, 0), B1=(19, 9, 0)).set("B1", damage=10).rolling(attack=HITS).shoot()
    game.set("B3", lost=None, pose=(19, 9, 0)).shoot().do(StartRound())
    assert game.set("B3", pose=(40, 9, 0)).drive("B3", "long").state.mobs[0].score == 4
