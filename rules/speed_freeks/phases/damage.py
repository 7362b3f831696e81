"""Damage cards, destruction, explosions and looting."""

from rules.core.board.shapes import within
from rules.core.engine.asking import Asks
from rules.core.engine.decisions import Choose
from rules.core.engine.table import Step
from rules.core.model import Seat
from rules.speed_freeks.combat import kill_points
from rules.speed_freeks.content.components import CardEffect
from rules.speed_freeks.events.damage import CardsDrawn, Destroyed, Repaired, Smashed
from rules.speed_freeks.faces import BOLT, STAR
from rules.speed_freeks.position import Battle, kept_with, penalty, profile_of, shape_of
from rules.speed_freeks.settings import DIRECT_KILLS, agreed
from rules.speed_freeks.state import Cause, KeptCard, Obstacle, Target, Vehicle
from rules.speed_freeks.turn_taking import SMALL_CHOICES, target_option


def inflict(table: Battle, target: Target, cards: int, cause: Cause, by: Seat | None = None) -> CardsDrawn:
    """Draw cards one at a time until the target is destroyed (R-30). The caller tells of it."""
    harm = CardsDrawn(target=target.id, damage=target.damage, hits=target.hits)
    for _ in range(cards):
        if target.lost:
            break
        if isinstance(target, Obstacle):
            _batter(table, target)
        elif profile_of(table, target).dodges and table.roll("dodge", 6, seat=target.seat) == [BOLT]:
            harm.dodged += 1
        else:
            harm.cards += _draw(table, target, cause, None if by == target.seat else by)
    harm.dealt, harm.damage = target.damage - harm.damage, target.damage
    return harm


def _batter(table: Battle, obstacle: Obstacle) -> None:
    obstacle.damage += 1
    if obstacle.damage >= obstacle.hits:
        obstacle.lost = True
        table.then(Smash(obstacle=obstacle.id))


def _draw(table: Battle, vehicle: Vehicle, cause: Cause, rival: Seat | None) -> list[str]:
    key = _top_card(table, vehicle.seat)
    card = table.content.cards[key] if key else None
    vehicle.damage += card.damage if card else 1
    if rival is not None:
        vehicle.last_rival = rival
    vehicle.kept.append(kept := KeptCard(card=key, by=rival))
    if not card or not card.effect:
        discard(table, vehicle, [kept])
    if vehicle.damage >= vehicle.hits:
        destroy(table, vehicle, cause, rival)
    return [card.name] if card else []


def _top_card(table: Battle, seat: Seat) -> str | None:
    state = table.state
    if not any(state.deck.values()):
        state.deck, state.discards = state.discards, {}
    cards = [key for key, count in sorted(state.deck.items()) for _ in range(count)]
    if not cards:
        return None
    key = cards[table.roll("card", len(cards), seat=seat)[0] - 1]
    state.deck[key] -= 1
    return key


def discard(table: Battle, vehicle: Vehicle, cards: list[KeptCard]) -> None:
    for kept in list(cards):
        vehicle.kept.remove(kept)
        if kept.card:
            table.state.discards[kept.card] = table.state.discards.get(kept.card, 0) + 1


def use_up(table: Battle, vehicle: Vehicle, effect: CardEffect) -> int:
    """Discard all its kept cards of one kind, and give their total penalty."""
    total = penalty(table, vehicle, effect)
    discard(table, vehicle, kept_with(table, vehicle, effect))
    return total


def remove(table: Battle, vehicle: Vehicle, cause: Cause) -> None:
    vehicle.lost = cause
    vehicle.vroom = vehicle.points = vehicle.shooting = 0
    discard(table, vehicle, vehicle.kept)


def destroy(table: Battle, vehicle: Vehicle, cause: Cause, rival: Seat | None = None) -> None:
    """It leaves play and is scored at once (R-33). Its explosion waits for the rest of the batch."""
    unfired = vehicle.shooting
    remove(table, vehicle, cause)
    table.state.fallen.append(vehicle.seat)
    credit = rival if rival is not None or agreed(table.state, DIRECT_KILLS) else vehicle.last_rival
    if credit is not None:
        table.state.mobs[credit].score += kill_points(table, vehicle)
    table.then(Wreck(vehicle=vehicle.id, cause=cause, credit=credit, unfired=unfired))


class Smash(Step, kind="smash"):
    obstacle: str

    def run(self, table: Battle) -> None:
        left = sum(not obstacle.lost for obstacle in table.state.obstacles.values())
        table.emit(Smashed(obstacle=self.obstacle, left=None if table.state.attacker is None else left))


class Wreck(Step, kind="wreck"):
    vehicle: str
    cause: Cause
    credit: Seat | None
    unfired: int = 0

    def run(self, table: Battle) -> None:
        state, vehicle = table.state, table.state.vehicles[self.vehicle]
        base, reach = shape_of(table, vehicle), profile_of(table, vehicle).blast
        rule = {"edge": "SF-EDG-1", "scroll": "SF-SCN-HORIZON-5"}.get(self.cause)
        may_explode = not rule and reach > 0 and vehicle.placed
        exploded = may_explode and table.roll("explosion", 6, seat=vehicle.seat) == [STAR]
        caught = [t for t in state.standing() if exploded and within(base, shape_of(table, t), reach)]
        points = 0 if self.credit is None else kill_points(table, vehicle)
        rules = [rule or "SF-DMG-3", *(["SF-DAT-3"] * exploded), *(["SF-SCN-BRAWL-6", "R-33"] * bool(points))]
        if exploded and vehicle.ride is not None:
            state.mobs[vehicle.seat].roster[vehicle.ride].jobs = []
            rules.append("SF-KUS-5")
        table.emit(
            Destroyed(
                vehicle=vehicle.id,
                seat=vehicle.seat,
                cause=self.cause,
                credit=self.credit,
                points=points,
                exploded=exploded,
                unfired=self.unfired,
                blast=[inflict(table, target, 1, "explosion") for target in caught],
                rules=rules,
            )
        )
        if vehicle.placed:
            table.then(*(Loot(seat=seat, wreck=vehicle.id) for seat in state.in_play()))


class Loot(Asks, kind="loot"):
    seat: Seat
    wreck: str

    def question(self, table: Battle) -> Choose | None:
        wreck = shape_of(table, table.state.vehicles[self.wreck])
        looters = [
            vehicle
            for vehicle in table.state.mob_of(self.seat)
            if vehicle.damage
            and (reach := profile_of(table, vehicle).loots_within) is not None
            and within(wreck, shape_of(table, vehicle), reach)
        ]
        if not looters:
            return None
        return Choose(
            seat=self.seat,
            task="loot a wreck",
            hint=f"One vehicle near {self.wreck} can repair 1 damage with its parts.",
            order=SMALL_CHOICES,
            options=[target_option(table, vehicle) for vehicle in looters],
            default=min(looters, key=lambda vehicle: vehicle.health).id,
        )

    def answered(self, table: Battle, seat: Seat, answer: str) -> None:
        looter = table.state.vehicles[answer]
        looter.damage -= 1
        rules = [*profile_of(table, looter).cites["wreck"], "R-43"]
        table.emit(Repaired(vehicle=looter.id, by="Looting", mended="1 damage", rules=rules))
