"""What shooting and fighting share: picking a target and rolling an attack."""

from collections.abc import Mapping

from rules.core.engine.decisions import Option
from rules.core.model import Seat
from rules.core.wording import MOST_OPTIONS
from rules.speed_freeks import faces, odds
from rules.speed_freeks.combat import odds_words, promise
from rules.speed_freeks.odds import Attack
from rules.speed_freeks.position import Battle
from rules.speed_freeks.state import Target, Vehicle
from rules.speed_freeks.turn_taking import target_option


def target_options(table: Battle, seat: Seat, attacks: Mapping[str, Attack]) -> list[Option]:
    """The most promising first, with room for one more option."""
    targets = [table.state.target(key) for key in attacks]
    targets.sort(key=lambda target: -promise(table, seat, target, attacks[target.id]))
    return [
        target_option(table, target, odds_words(table, target, odds.cards_due(attacks[target.id])))
        for target in targets[: MOST_OPTIONS - 1]
    ]


def roll_attack(table: Battle, seat: Seat, target: Target, attack: Attack) -> tuple[int, int]:
    """The cards due, and the stars showing. Re-rolls go on stars first, and no die has two (R-28)."""
    dice = table.roll("attack", 6, attack.dice, seat)
    failed = sorted(face for face in dice if face not in faces.HITS)
    count = min(len(failed), attack.rerolls + attack.rerolls_stars * failed.count(faces.STAR))
    again = table.roll("attack re-roll", 6, count, seat)

    defender = target.seat if isinstance(target, Vehicle) else None
    saves = faces.saves(table.roll("defence", 6, attack.armour, defender))
    retries = min(attack.armour - saves, attack.defence_rerolls)
    saves += faces.saves(table.roll("defence re-roll", 6, retries, defender))
    net = max(0, faces.hits(dice + again) - saves)
    return net * attack.damage, (failed[count:] + again).count(faces.STAR)
