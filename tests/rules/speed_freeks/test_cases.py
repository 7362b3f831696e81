"""Every case of cases.json that is about a battle. Odds come from running the real steps on every roll."""

import json
from fractions import Fraction
from itertools import product
from pathlib import Path

import pytest

from rules.core.board.sight import arcs_holding
from rules.core.model import IllegalAnswerError
from rules.speed_freeks import combat, odds
from rules.speed_freeks.faces import hits, saves
from rules.speed_freeks.odds import Attack
from rules.speed_freeks.phases.attack import roll_attack
from rules.speed_freeks.phases.cunning import RollCunning, SplitDice
from rules.speed_freeks.phases.damage import destroy, inflict
from rules.speed_freeks.phases.shooting import SpreadOverVehicles
from rules.speed_freeks.phases.vroom import RollVroom
from rules.speed_freeks.position import shape_of
from rules.speed_freeks.profile import Weapon
from rules.speed_freeks.routes import Kit, Laid, Route
from rules.speed_freeks.scenarios.ending import CheckEnd
from tests.rules.speed_freeks.builder import BOLT, SHIELD, STAR, STOCK, TARGET, Game, brawl, every_way

VECTORS = json.loads((Path(__file__).parent / "cases.json").read_text(encoding="utf-8"))["vectors"]
CASES = [case for case in VECTORS if case["kind"] not in ("ladder", "linear_campaign")]
FACES = {"star": STAR, "shield": SHIELD, "target": TARGET, "bolt": BOLT}
POINTS, EITHER = {STAR: 1, SHIELD: 4, BOLT: 1}, {SHIELD: 3, TARGET: 3}
VEHICLES = {"wagon": "A1", "bike": "A3"}


def faces(names):
    return [FACES[name] for name in names]


def spread(chances):
    mean = sum(value * chance for value, chance in chances.items())
    return {"distribution": {str(value): str(chance) for value, chance in chances.items()}, "mean": str(mean)}


def over_all_rolls(game, play, weights):
    def run(roll):
        game.roll = roll
        return play()

    return every_way(run, weights)


def arcs(shooter, targets):
    game = brawl(A1=tuple(shooter["pose"]), B2=tuple(targets["B"]["pose"]), B3=tuple(targets["C"]["pose"]))
    seen = [arcs_holding(shape_of(game, game["A1"]), shape_of(game, game[key])) for key in ("B2", "B3")]
    return dict(zip("BC", seen, strict=True))


def score_points(**given):
    game = brawl(A1=(10, 10, 0)).set("A1", vroom=4).rolling(Vroom=faces(given["faces"]))
    game.do(RollVroom(vehicle="A1"))
    [trails] = Kit(game, game["A1"]).lengths(0)
    return {"points": game["A1"].points, "trails": trails}


def legal(decision, counts):
    try:
        return bool(decision.read(",".join(map(str, counts))))
    except IllegalAnswerError:
        return False


def split_dice(dice, has_target):
    bikes = {"A": "A2", "B": "A3", "C": "A4"}
    poses = {bikes[name]: (10, 8 + 2 * i, 0 if has_target[name] else 180) for i, name in enumerate(bikes)}
    game = brawl(B1=(20, 10, 0), **poses)
    # Asked directly, because the runner skips a decision with one legal answer.
    split = SpreadOverVehicles(seat=0).question(game.mob(0, shooting=dice))
    shares = [c for c in product(range(dice, -1, -1), repeat=len(split.bins)) if legal(split, c)]
    given = [dict(zip([b.key for b in split.bins], share, strict=True)) for share in shares]
    return {"legal": [{name: share.get(key, 0) for name, key in bikes.items()} for share in given]}


def race_steps(passed):
    game = Game("big-race", race_length="full").only(A1=(0, 0, 0), B1=(32, 3, 0))
    for step in passed:
        x, y = STOCK.scenarios["big-race"].course.steps[step - 1]
        game.set("A1", pose=(x - 4, y, 0)).drive("A1", "short")
    return {"next_step": game["A1"].passed % 8 + 1, "laps": game["A1"].passed // 8}


def squig_foot(cards_due, **given):
    game = brawl().set("A4", jobs=["squig-foot"]).rolling(dodge=faces(given["faces"]))
    return {"cards_drawn": len(inflict(game, game["A4"], cards_due, "guns").cards)}


def squig_foot_distribution(cards_due):
    game = brawl().set("A4", jobs=["squig-foot"])

    def play():
        game.state.deck, game.state.discards = {}, {}
        return inflict(game, game.set("A4", damage=0)["A4"], cards_due, "guns").dealt

    found = over_all_rolls(game, play, lambda label: {BOLT: 1, STAR: 5})
    assert found == odds.after_dodges({cards_due: Fraction(1)})
    return spread(found)


def scenario_table(d8):
    def rolled(boxes):
        modes = [Game("random", boxes=boxes, dice={"scenario": [face]}).state.mode for face in d8]
        return [mode.removeprefix("big-").upper() for mode in modes]

    return {"two_boxes": rolled("two"), "one_box": rolled("one")}


def vroom_rolls(dice, read, clan=None):
    game = brawl(A1=(10, 10, 0))

    def play():
        RollVroom(vehicle="A1").run(game.set("A1", vroom=dice).mob(0, clan=clan, star_rerolled=False))
        game.end_step()
        if (rerolls := game.state.stack.pop()).first_star:
            rerolls.answered(game, 0, str(STAR))
            game.end_step()
        return read(game["A1"])

    return over_all_rolls(game, play, lambda label: POINTS)


def points_distribution(dice, reroll_one_star=False):
    return spread(
        vroom_rolls(dice, lambda vehicle: vehicle.points, "snakebites" if reroll_one_star else None)
    )


def at_least_one_bolt(dice):
    game = brawl()
    unlocked = [vroom_rolls(n, lambda vehicle: Kit(game, vehicle).left("rokkit"))[1] for n in dice]
    return {"probability": [str(chance) for chance in unlocked]}


def initiative_odds(dice, first_player_bonus):
    game = brawl().mob(0, cunning=dice[0]).mob(1, cunning=dice[1])
    game.state.attacker = 0 if first_player_bonus else None

    def play(roll):
        calls = iter(range(2))
        game.roll = lambda *args: next(calls) * [] + roll(*args)
        try:
            RollCunning().run(game)
        except (StopIteration, RuntimeError):
            return "rolled again"
        return game.state.initiative

    found = every_way(play, lambda label: POINTS)
    return {"first_player_wins": str(found[0] / (1 - found.get("rolled again", 0)))}


def attack_cards(game, target, attack):
    def weights(label):
        return {STAR: 1, SHIELD: 2, TARGET: 3} if label == "attack" and attack.rerolls_stars else EITHER

    found = over_all_rolls(game, lambda: roll_attack(game, 0, target, attack)[0], weights)
    assert found == odds.cards_due(attack)
    return found


def net_hits_distribution(shots, armour, shooting_dice_on_gun, bad_moons=False):
    game = brawl()
    return spread(attack_cards(game, game["B4"], Attack(shots, armour, shooting_dice_on_gun - 1, bad_moons)))


def melee_cards_distribution(melee, armour, goffs=False):
    game = brawl().mob(0, clan="goffs" if goffs else None)
    target = game[{2: "B3", 3: "B1"}[armour]]
    return spread(attack_cards(game, target, combat.blow(game, game[{3: "A2"}[melee]], target)))


def obstacle_kill_odds(shots, damage, shooting_dice_on_gun):
    game = brawl().obstacle("X1", 10, 10)
    attack = combat.volley(
        game, game["A4"], Weapon("", "", (), 9, shots, damage), game["X1"], shooting_dice_on_gun
    )
    return {"destroyed": str(combat.prospects(game, game["X1"], attack_cards(game, game["X1"], attack))[1])}


def collision_cards_distribution(head_on):
    def play(roll):
        game = brawl(A3=(10, 10, 0), B3=(15, 10, 180 if head_on else 90))
        real = game.roll
        game.roll = lambda label, *args, **kw: (roll if "against" in label else real)(label, *args, **kw)
        game.drive("A3", "short")
        return game["B3"].damage, game["A3"].damage

    found = every_way(play, lambda label: EITHER)
    sides = [
        {n: sum(p for pair, p in found.items() if pair[i] == n) for n in {k[i] for k in found}}
        for i in (0, 1)
    ]
    return {"struck": spread(sides[0]), "mover": spread(sides[1])}


def lose_control_odds(driving, spe_trails, klass_trails, skid):
    sheet = {5: "scrapjet", 6: "boosta-blasta", 7: "dragsta"}[driving]
    trails = [*["corner left", "corner right"][:spe_trails], *["rokkit"] * klass_trails] or ["short"]
    games = [brawl(A1=(6, 6, 0)).set("A1", sheet=sheet).rolling(piloting=[face]) for face in range(1, 9)]
    kit = Kit(games[0], games[0]["A1"])
    promised = kit.spin_chance(kit.test(Route(tuple(Laid(t.split()[0]) for t in trails), int(skid))))
    for game in games:
        game.drive("A1", ", ".join(["skid left"] * skid + trails), bolt=True)
    assert Fraction(sum(len(game.rolled("spin")) for game in games), 8) == promised
    return {"test": bool(games[0].told("piloted")), "lose_control": str(promised)}


def volley(attack, rerolls_index_face, defence, damage):
    again = faces(face for _, face in rerolls_index_face)
    game = brawl().rolling(attack=faces(attack), attack_reroll=again, defence=faces(defence))
    cards, _ = roll_attack(game, 0, game["B4"], Attack(len(attack), len(defence), len(again), damage=damage))
    return {"successes": hits(faces(attack) + again), "saves": saves(faces(defence)), "cards": cards}


def allocation_legal(cases):
    def allowed(cunning_vroom_shooting, models, pool):
        game = Game().only(B1=(30, 9, 0), **{f"A{n + 1}": (9, 5 * n, 0) for n in range(models)})
        game.mob(0, carry_overs=["short-pool"] * (pool == 8)).do(SplitDice())
        return legal(game.asked, cunning_vroom_shooting)

    return {"legal": [allowed(**case) for case in cases]}


def brawl_score(kills, models_left=None):
    game = Game(players=len(kills))
    for seat, name in enumerate(kills):
        victims = game.state.mob_of((seat + 1) % len(kills))
        for kind in kills[name]:
            destroy(game, victims.pop(0 if kind == "wagon" else -1), "guns", seat)
    for seat, left in enumerate((models_left or {}).values()):
        for vehicle in game.state.mob_of(seat)[left:]:
            destroy(game, vehicle, "edge")
    game.state.round = 1 if models_left else 5
    result = game.do(CheckEnd(round_over=True)).state.outcome
    return {
        "points": dict(zip(kills, result.scores, strict=True)),
        "winners": ["ABC"[s] for s in result.winners],
    }


def end_pose(base, pose, trails, skid):
    game = brawl(**{VEHICLES[base]: tuple(pose)})
    game.drive(VEHICLES[base], ", ".join([f"skid {skid}"] * bool(skid) + trails), bolt=True)
    x, y, heading = game[VEHICLES[base]].pose
    return {
        key: pytest.approx(value, abs=0.001) for key, value in {"x": x, "y": y, "heading": heading}.items()
    }


def spin(heading, d8):
    games = [
        brawl(A3=(20, 5, heading)).rolling(piloting=[8], spin=[face]).drive("A3", "boost") for face in d8
    ]
    return {
        "rotation": [game.told("piloted")[0].pivot for game in games],
        "heading": [game["A3"].pose[2] for game in games],
    }


# The first of these that a case's id starts with gives its mark.
MARKS = {
    "EX-ARCS": pytest.mark.rule("SF-ARC-3"),
    "EX-VROOM": pytest.mark.rule("SF-VRM-4", "SF-GEN-9"),
    "P-VROOM-SNAKEBITES": pytest.mark.rule("SF-CLAN-SNAKEBITES"),
    "P-VROOM": pytest.mark.rule("SF-VRM-4", "SF-GEN-9"),
    "EX-SHOOT-SPLIT": pytest.mark.rule("SF-SHO-2"),
    "D-SPLIT": pytest.mark.rule("SF-SHO-2", "R-25"),
    "EX-STEPS": pytest.mark.rule("SF-SCN-RACE-5"),
    "D-STEPS": pytest.mark.rule("SF-SCN-RACE-6"),
    "EX-SQUIG-FOOT": pytest.mark.rule("SF-KUS-6"),
    "P-SQUIG-FOOT": pytest.mark.rule("SF-KUS-6"),
    "EX-SCENARIO": pytest.mark.rule("SF-SCN-2"),
    "P-KLASS": pytest.mark.rule("SF-TRL-4"),
    "P-INIT-1v1-BONUS": pytest.mark.rule("SF-SCN-SMASH-5"),
    "P-INIT": pytest.mark.rule("SF-CUN-4", "SF-CUN-5"),
    "P-NET-BADMOONS": pytest.mark.rule("SF-CLAN-BADMOONS"),
    "P-NET": pytest.mark.rule("SF-SHO-7"),
    "P-MELEE-GOFFS": pytest.mark.rule("SF-CLAN-GOFFS"),
    "P-MELEE": pytest.mark.rule("SF-FIG-3"),
    "P-OBSTACLE": pytest.mark.rule("SF-OBS-3"),
    "P-COLLISION": pytest.mark.rule("SF-COL-3", "SF-COL-6"),
    "P-HEAD-ON": pytest.mark.rule("SF-COL-5"),
    "P-CONTROL": pytest.mark.rule("SF-PIL-2"),
    "D-VOLLEY": pytest.mark.rule("SF-SHO-8"),
    "D-ALLOCATION": pytest.mark.rule("SF-CUN-2"),
    "D-BRAWL-WIPED": pytest.mark.rule("SF-SCN-BRAWL-6", "R-37"),
    "D-BRAWL-TIE": pytest.mark.rule("SF-SCN-BRAWL-8"),
    "G-SKID": pytest.mark.rule("SF-SKD-1", "R-14"),
    "G-REVERSE-SKID": pytest.mark.rule("R-17"),
    "G-REVERSE": pytest.mark.rule("SF-TRL-5"),
    "G-SPIN": pytest.mark.rule("SF-PIL-3", "C-5"),
    "G-": pytest.mark.rule("SF-VRM-8", "C-3"),
}


def marked(case):
    mark = next(mark for start, mark in MARKS.items() if case["id"].startswith(start))
    return pytest.param(case, id=case["id"], marks=mark)


@pytest.mark.parametrize("case", [marked(case) for case in CASES])
def test_case(case):
    given = {key: value for key, value in case["input"].items() if key != "note"}
    assert globals()[case["kind"]](**given) == case["expected"]
