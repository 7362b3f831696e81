"""The Shooting phase."""

from collections.abc import Mapping

from rules.core.engine.asking import Asks
from rules.core.engine.decisions import Bin, Choose, Split, dice_count
from rules.core.engine.setup import OFF, ON
from rules.core.engine.table import Step
from rules.core.model import Seat
from rules.core.wording import LABEL_LENGTH, clipped, option
from rules.speed_freeks.combat import fight_targets, gun_targets, loaded_guns, promise, quarry, volley
from rules.speed_freeks.events.damage import DiceUnused, Shot, Suffered
from rules.speed_freeks.phases.attack import roll_attack, target_options
from rules.speed_freeks.phases.damage import inflict, use_up
from rules.speed_freeks.position import Battle, name_of, penalty, profile_of
from rules.speed_freeks.scenarios.ending import CheckEnd
from rules.speed_freeks.state import KeptCard, Vehicle
from rules.speed_freeks.turn_taking import AIM, OBSTACLES, SPREAD, TakesTurns, target_option


def _best_shots(table: Battle, shooter: Vehicle) -> dict[int, float]:
    """For each gun with a target, how promising its best one is."""
    guns = profile_of(table, shooter).guns
    return {
        i: max(promise(table, shooter.seat, t, volley(table, shooter, guns[i], t, 1)) for t in targets)
        for i, targets in loaded_guns(table, shooter, quarry(table, shooter)).items()
    }


def _even_split(seat: Seat, dice: int, takers: Mapping[str, tuple[str, float]], task: str) -> Split | None:
    """Shares differ by 1 at most (R-25). Each taker has a label and a merit, and the best get the rest."""
    if not takers or not dice:
        return None
    share, rest = divmod(dice, len(takers))
    best = sorted(takers, key=lambda key: -takers[key][1])[:rest]
    return Split(
        seat=seat,
        task=task,
        hint="They must be spread evenly. A gun needs one die to fire, and each further die re-rolls a miss.",
        order=SPREAD,
        total=dice,
        bins=[
            Bin(key=key, label=clipped(label, LABEL_LENGTH), least=share, most=share + bool(rest))
            for key, (label, _) in takers.items()
        ],
        default=Split.write([share + (key in best) for key in takers]),
    )


class EyeObstacles(Asks, kind="eye_obstacles"):
    """A standing order always answers this (R-27)."""

    seat: Seat

    def question(self, table: Battle) -> Choose | None:
        obstacles, armed = table.state.standing_obstacles(), table.state.mobs[self.seat].shooting
        if not any(
            fight_targets(table, vehicle, obstacles) or (armed and loaded_guns(table, vehicle, obstacles))
            for vehicle in table.state.mob_of(self.seat)
        ):
            return None
        return Choose(
            seat=self.seat,
            task="choose whether to attack obstacles",
            hint="If obstacles count as targets this round, they take their share of your Shooting dice.",
            order=OBSTACLES,
            options=[option(ON, "Attack obstacles too"), option(OFF, "Only vehicles")],
            default=ON if self.seat == table.state.attacker else OFF,
        )

    def answered(self, table: Battle, seat: Seat, answer: str) -> None:
        table.state.mobs[seat].targets_obstacles = answer == ON


class SpreadOverVehicles(Asks, kind="spread_over_vehicles"):
    seat: Seat

    def question(self, table: Battle) -> Split | None:
        takers = {
            vehicle.id: (name_of(table, vehicle), sum(shots.values()))
            for vehicle in table.state.mob_of(self.seat)
            if (shots := _best_shots(table, vehicle))
        }
        return _even_split(
            self.seat, table.state.mobs[self.seat].shooting, takers, "spread your Shooting dice"
        )

    def lapsed(self, table: Battle) -> None:
        if (dice := table.state.mobs[self.seat].shooting) and table.state.mob_of(self.seat):
            table.emit(DiceUnused(seat=self.seat, dice=dice, rules=["SF-SHO-2"]))

    def answered(self, table: Battle, seat: Seat, answer: str) -> None:
        armed = [v for v in table.state.mob_of(seat) if loaded_guns(table, v, quarry(table, v))]
        for vehicle, dice in zip(armed, answer.split(","), strict=True):
            vehicle.shooting = int(dice)


class NextShooter(TakesTurns, kind="next_shooter"):
    def ready(self, table: Battle, vehicle: Vehicle) -> bool:
        return bool(vehicle.shooting and loaded_guns(table, vehicle, quarry(table, vehicle)))

    def pick(self, table: Battle, seat: Seat, vehicles: list[Vehicle]) -> Choose:
        return Choose(
            seat=seat,
            task="pick a vehicle to shoot",
            hint="Players take turns, and a vehicle that is destroyed first never fires.",
            order=AIM,
            options=[target_option(table, vehicle, dice_count(vehicle.shooting)) for vehicle in vehicles],
            default=min(vehicles, key=lambda vehicle: vehicle.health).id,
        )

    def activation(self, vehicle: str) -> Step:
        return SpreadOverGuns(vehicle=vehicle)

    def lapsed(self, table: Battle) -> None:
        for vehicle in table.state.vehicles.values():
            if vehicle.shooting:
                table.emit(DiceUnused(seat=vehicle.seat, vehicle=vehicle.id, dice=vehicle.shooting))
                vehicle.shooting = 0


class SpreadOverGuns(Asks, kind="spread_over_guns"):
    vehicle: str

    def question(self, table: Battle) -> Split | None:
        shooter = table.state.vehicles[self.vehicle]
        guns = profile_of(table, shooter).guns
        takers = {str(i): (guns[i].name, merit) for i, merit in _best_shots(table, shooter).items()}
        return _even_split(shooter.seat, shooter.shooting, takers, f"spread dice over {shooter.id}'s guns")

    def answered(self, table: Battle, seat: Seat, answer: str) -> None:
        shooter = table.state.vehicles[self.vehicle]
        shooter.shooting = 0
        shares = zip(loaded_guns(table, shooter, quarry(table, shooter)), answer.split(","), strict=True)
        table.then(NextGun(vehicle=self.vehicle, dice={gun: int(dice) for gun, dice in shares if int(dice)}))


class NextGun(Asks, kind="next_gun"):
    vehicle: str
    dice: dict[int, int]
    """On each gun that has yet to fire."""

    def question(self, table: Battle) -> Choose | None:
        shooter = table.state.vehicles[self.vehicle]
        if shooter.lost or not self.dice:
            return None
        guns, jammed = profile_of(table, shooter).guns, bool(penalty(table, shooter, "jam"))
        return Choose(
            seat=shooter.seat,
            task=f"pick {shooter.id}'s next gun",
            hint="Every gun with dice fires, in the order that you like.",
            order=AIM,
            options=[
                option(
                    str(i),
                    guns[i].name,
                    f"{guns[i].shots} Shots, Damage {guns[i].damage}, {dice_count(dice)}",
                )
                for i, dice in self.dice.items()
            ],
            # A jam costs the next gun a die, so the one whose dice do least goes first.
            default=str(min(self.dice, key=lambda i: (jammed * guns[i].damage, i))),
        )

    def lapsed(self, table: Battle) -> None:
        if self.dice:
            seat = table.state.vehicles[self.vehicle].seat
            table.emit(
                DiceUnused(seat=seat, vehicle=self.vehicle, dice=sum(self.dice.values()), wrecked=True)
            )

    def answered(self, table: Battle, seat: Seat, answer: str) -> None:
        table.then(Fire(vehicle=self.vehicle, gun=int(answer), dice=self.dice.pop(int(answer))), self)


class Fire(Asks, kind="fire"):
    vehicle: str
    gun: int
    dice: int

    def question(self, table: Battle) -> Choose | None:
        shooter = table.state.vehicles[self.vehicle]
        gun = profile_of(table, shooter).guns[self.gun]
        targets = [] if shooter.lost else gun_targets(table, shooter, gun, quarry(table, shooter))
        if not targets:
            return None
        attacks = {target.id: volley(table, shooter, gun, target, self.dice) for target in targets}
        options = target_options(table, shooter.seat, attacks)
        return Choose(
            seat=shooter.seat,
            task=f"aim {shooter.id}'s {gun.name}",
            hint="Each hit that the target's Armour does not save costs it damage cards.",
            order=AIM,
            options=options,
            default=options[0].key,
        )

    def lapsed(self, table: Battle) -> None:
        shooter = table.state.vehicles[self.vehicle]
        table.emit(
            DiceUnused(seat=shooter.seat, vehicle=shooter.id, dice=self.dice, wrecked=bool(shooter.lost))
        )

    def answered(self, table: Battle, seat: Seat, answer: str) -> None:
        shooter, target = table.state.vehicles[self.vehicle], table.state.target(answer)
        profile = profile_of(table, shooter)
        gun = profile.guns[self.gun]
        attack = volley(table, shooter, gun, target, self.dice)
        use_up(table, shooter, "jam")
        cards, stars = roll_attack(table, seat, target, attack)
        harm = inflict(table, target, cards, "guns", seat)
        ignited = False
        if isinstance(target, Vehicle) and gun.ignites and cards > harm.dodged and not target.lost:
            target.kept.append(KeptCard(card=None, by=seat))
            ignited = True
        line = (shooter.pose[:2], target.pose[:2])
        rules = [*profile.cites["shooting"], *(["SF-SHO-6", "R-28"] if attack.rerolls else [])]
        jammed = gun.shots - attack.dice
        table.emit(
            Shot(
                seat=seat,
                vehicle=shooter.id,
                gun=gun.name,
                line=line,
                harm=harm,
                ignited=ignited,
                jammed=jammed,
                rules=rules + ["C-7"] * bool(jammed),
            )
        )
        if gun.backfires_on and stars >= gun.backfires_on:
            harm = inflict(table, shooter, 1, "ability")
            table.emit(Suffered(source=f"{gun.name} backfires", harm=harm, rules=["SF-DAT-2"]))
        table.then(CheckEnd())
