"""The order of a round, shooting, fighting and damage."""

import pytest

from rules.core.engine import runner
from rules.core.model import IllegalAnswerError
from rules.speed_freeks.phases.damage import inflict
from rules.speed_freeks.phases.rounds import StartFight, StartRound, StartVroom
from rules.speed_freeks.phases.vroom import RollVroom
from rules.speed_freeks.state import KeptCard
from tests.rules.speed_freeks.builder import BIKE, BOLT, GAME, SHIELD, STAR, TARGET, Game, brawl

HITS = [TARGET] * 12


def movers(game):
    """Everyone stalls, so this is just who was asked to move, in order."""
    game.rolling(Vroom=[STAR] * 40).obeying()
    while game.state.phase == "Vroom":
        game.answer(game.asked.default)
    return "".join(event.vehicle[0] for event in game.told("vroom_rolled"))


@pytest.mark.rule("SF-GEN-6", "SF-VRM-3", "SF-VRM-5", "SF-CUN-3", "R-01")
def test_players_alternate_from_the_initiative_holder_and_the_empty_handed_are_skipped():
    game = Game(players=3).set("C1", lost="edge").set("C2", lost="edge")
    poses = [vehicle.pose for vehicle in game.state.vehicles.values()]
    game.rolling(Cunning=[BOLT]).answer("0,10,0", "1,9,0", "0,10,0")
    assert game.told("splits_revealed")[0].splits == {0: (0, 10, 0), 1: (1, 9, 0), 2: (0, 10, 0)}
    assert movers(game) == "BCABCABABA"
    assert poses == [vehicle.pose for vehicle in game.state.vehicles.values()]


def test_house_rules_move_a_whole_mob_and_let_the_holder_go_last():
    game = Game(whole_mob="on", first_or_last="on").rolling(Cunning=[BOLT]).answer("1,9,0", "0,10,0", "last")
    assert movers(game) == "BBBBAAAA"


@pytest.mark.rule("SF-CUN-6")
def test_with_no_cunning_a_d8_decides_and_ties_roll_again():
    assert Game().rolling(roll_off=[5, 5, 2, 7]).answer("0,5,5", "0,5,5").state.initiative == 1


@pytest.mark.rule("SF-GEN-8")
def test_a_round_runs_cunning_vroom_shooting_fight():
    game = (
        Game().only(A2=(9, 9, 0), B2=(13, 9, 0)).rolling(Vroom=[STAR] * 8).answer("0,4,6", "0,4,6").obeying()
    )
    kinds = [event.kind for event in game.events]
    order = ["splits_revealed", "initiative_won", "vroom_assigned", "vroom_rolled", "shot", "fought"]
    assert sorted(order, key=kinds.index) == order
    assert (game.state.round, game.state.phase) == (2, "Cunning")


@pytest.mark.rule("SF-VRM-1", "SF-VRM-2", "R-09")
def test_all_dice_are_assigned_one_to_five_each_before_anyone_moves():
    game = brawl(A1=(9, 9, 0), B1=(30, 9, 0)).mob(0, vroom=7).mob(1, vroom=4).do(StartVroom())
    for illegal in ("6,1", "7,0", "3,3"):
        with pytest.raises(IllegalAnswerError):
            game.answer(illegal)
    assert (game.answer("5,2").asked.seat, game.asked.kind) == (1, "split")
    assert len(brawl().mob(0, vroom=9).mob(1, vroom=1).do(StartVroom()).rolled("Vroom")) == 5


@pytest.mark.rule("SF-SHO-1", "SF-ARC-2", "SF-DAT-2")
@pytest.mark.parametrize(
    ("at", "shots"), [((21 + 2 * BIKE, 9, 0), 1), ((21.01 + 2 * BIKE, 9, 0), 0), ((9, 15, 0), 0)]
)
def test_a_target_must_be_in_range_and_arc(at, shots):
    assert len(brawl(A2=(9, 9, 0), B2=at).shoot().told("shot")) == shots


@pytest.mark.rule("R-04")
def test_only_tall_terrain_blocks_sight_unless_the_table_agrees_otherwise():
    def position(**settings):
        return brawl(A2=(9, 9, 0), B2=(21, 9, 0), **settings)

    assert not position().feature(15, 9).shoot().told("shot")
    assert position().feature(15, 9, "rocks").shoot().told("shot")
    assert position().obstacle("X1", 15, 9).shoot().obeying().told("shot")
    assert not position(sight="all").obstacle("X1", 15, 9).shoot().obeying().told("shot")
    assert position().set("A2", sheet="squigbuggy").feature(15, 9, "ruin").shoot().told("shot")


@pytest.mark.rule("SF-SHO-3", "R-26")
def test_shooters_alternate_and_dice_with_no_target_left_are_lost():
    def position():
        return brawl(A2=(9, 9, 0), A3=(9, 12, 0), B2=(19, 9, 180)).mob(1, shooting=1)

    assert [shot.vehicle[0] for shot in position().shoot(2).obeying().told("shot")] == ["A", "B", "A"]
    assert len(position().set("B2", damage=5).rolling(attack=HITS).shoot(2).obeying().told("shot")) == 1


@pytest.mark.rule("SF-SHO-4", "SF-SHO-5")
def test_dice_are_spread_over_guns_which_fire_in_the_order_picked():
    game = brawl(B1=(9, 9, 0), A1=(25, 9, 0)).mob(1, shooting=3).shoot(0)
    with pytest.raises(IllegalAnswerError):
        game.answer("3,0")
    shots = game.answer("1,2", "Rokkit launcha").told("shot")
    dice = [(shot.gun, len(shot.values("attack")), len(shot.values("attack re-roll"))) for shot in shots]
    assert dice == [("Rokkit launcha", 2, 1), ("Kustom shokk rifle", 3, 0)]
    assert len(brawl(B1=(9, 9, 0), A1=(25, 9, 0)).mob(1, shooting=1).shoot(0).obeying().told("shot")) == 1


@pytest.mark.rule("SF-SHO-6", "SF-GEN-5", "R-28", "SF-CLAN-BADMOONS")
@pytest.mark.parametrize(("clan", "dice", "rerolls"), [(None, 2, 1), (None, 9, 3), ("bad-moons", 2, 2)])
def test_each_further_die_rerolls_one_miss_once(clan, dice, rerolls):
    game = brawl(A2=(9, 9, 0), B2=(19, 9, 0)).mob(0, clan=clan)
    game.rolling(attack=[STAR, SHIELD, SHIELD, BOLT], attack_reroll=[STAR] * 9).shoot(dice)
    assert len(game.rolled("attack re-roll")) == rerolls


@pytest.mark.rule("SF-OBS-2", "R-27")
def test_obstacles_are_targets_only_by_the_toggle_which_never_prompts():
    def attacks(**orders):
        game = brawl(A2=(9, 9, 0)).obstacle("X1", 13, 9).shoot().obeying(**orders)
        assert not game.asked
        return len(game.told("shot")) + len(game.do(StartFight()).obeying().told("fought"))

    assert [attacks(abilities="off"), attacks(obstacles="on"), attacks(obstacles="off")] == [0, 2, 0]
    smash = Game("smash").only(A2=(4, 18, 0), B2=(16, 5, 0)).mob(1, shooting=1).shoot().obeying()
    assert [shot.seat for shot in smash.told("shot")] == [smash.state.attacker]


@pytest.mark.rule("SF-FIG-1", "SF-FIG-2", "SF-DAT-1", "R-29")
def test_fighters_within_two_inches_strike_in_turn_and_the_dead_do_not():
    def fights(gap, damage=0):
        game = brawl(A2=(9, 9, 180), B3=(9 + 2 * BIKE + gap, 9, 0)).set("B3", damage=damage)
        events = game.rolling(attack=HITS).do(StartFight()).told("fought")
        return [(e.vehicle, len(e.values("attack")), len(e.values("defence"))) for e in events]

    assert fights(2) == [("A2", 3, 2), ("B3", 2, 2)]
    assert fights(2, damage=4) == [("A2", 3, 2)]
    assert fights(2.01) == []
    game = brawl(A2=(9, 9, 0)).obstacle("X1", 13, 9).mob(0, targets_obstacles=True).do(StartFight())
    assert not game.answer("none").told("fought")


@pytest.mark.rule("SF-DMG-1", "SF-DMG-2", "SF-DMG-3", "R-30")
def test_cards_are_drawn_until_it_is_destroyed_and_the_deck_never_jams():
    game = brawl().rolling(card=["on-fire", "big-hole", "kerunch"])
    assert inflict(game, game["B4"], 9, "guns").cards == ["On Fire", "Big Hole", "Kerunch"]
    assert (game["B4"].lost, sum(game.state.deck.values()), sum(game.state.discards.values())) == (
        "guns",
        45,
        3,
    )
    game.state.deck, game.state.discards = {}, {"jammed-gun": 1}
    harm = inflict(game.rolling(card=[1]), game["A4"], 2, "guns")
    assert (harm.cards, harm.dealt) == (["Jammed Gun"], 2)


def test_kept_cards_stack_and_spoil_one_roll():
    def holding(*cards):
        return brawl(A2=(9, 9, 0), B2=(19, 14, 0)).set(
            "A2", vroom=3, kept=[KeptCard(card=card) for card in cards]
        )

    engine = holding("spluttering-engine", "spluttering-engine").do(RollVroom(vehicle="A2"))
    steering, jam = holding("bent-steering").drive("A2", "boost"), holding("jammed-gun").shoot()
    assert (engine["A2"].points, steering.told("piloted")[0].modifier, len(jam.rolled("attack"))) == (1, 3, 3)
    assert engine["A2"].kept == steering["A2"].kept == jam["A2"].kept == []


@pytest.mark.rule("SF-DMG-4", "R-32")
def test_fires_burn_before_the_split_and_a_new_one_waits():
    game = brawl().set("A4", kept=[KeptCard(card="on-fire"), KeptCard(card=None)])
    game.rolling(fire=[SHIELD, TARGET], card=["on-fire"]).do(StartRound())
    assert (len(game.rolled("fire")), len(game["A4"].kept), game["A4"].damage) == (2, 2, 1)
    assert game.asked.secret


@pytest.mark.rule("SF-SCN-BRAWL-7")
def test_the_owner_orders_rival_fires_and_the_starter_gets_the_kill():
    game = Game(players=3).set("A1", damage=11, kept=[KeptCard(card=None, by=1), KeptCard(card=None, by=2)])
    game.set("A1", last_rival=1).rolling(fire=[STAR]).do(StartRound()).answer("C")
    assert [mob.score for mob in game.state.mobs] == [0, 0, 3]


@pytest.mark.rule("R-33")
@pytest.mark.parametrize(("credit", "score"), [("last-rival", 1), ("direct", 0)])
def test_a_loss_to_the_edge_goes_to_the_last_rival_to_hurt_it(credit, score):
    game = brawl(A2=(30, 9, 0), B2=(40, 9, 0), credit=credit).rolling(attack=HITS).shoot().drive("B2", "long")
    assert game.state.mobs[0].score == score
    game = brawl(A2=(5, 9, 0), B2=(11, 9, 0), credit=credit).set("A2", damage=5).rolling(against_A2=HITS)
    assert game.drive("A2", "long").state.mobs[1].score == 1


@pytest.mark.rule("SF-DAT-3")
def test_explosions_reach_three_inches_from_a_wagon_and_chain():
    game = brawl(A2=(7.5, 9, 0), B1=(15, 9, 0), B2=(22, 9, 0), B3=(25.5, 9, 0)).obstacle("X1", 15, 14)
    game.set("B1", damage=10).set("B2", damage=5).rolling(attack=HITS, explosion=[STAR, STAR]).shoot()
    game.answer("off", "B1")
    assert (game["B2"].lost, game["B3"].damage, game["X1"].damage, game["A2"].damage) == (
        "explosion",
        1,
        1,
        0,
    )


@pytest.mark.rule("R-49")
def test_a_player_who_concedes_vanishes_and_cannot_win():
    game = Game(players=3).mob(2, score=9).set("C1", last_rival=0)
    runner.concede(GAME, game, 2)
    assert ([d.seat for d in game.state.owed()], game.state.mobs[0].score) == ([0, 1], 0)
    runner.concede(GAME, game, 0)
    assert (game.state.outcome.winners, game.state.outcome.scores) == ([1], [0, 0, 9])
