"""A team, its weapons and its damage, in words and on a card."""

from collections import Counter

from rules.core.carry.teams import TeamCard
from rules.core.engine.combat import to_hit
from rules.core.wording import counted, listed, tallied
from rules.grand_prix.content.model import Content
from rules.grand_prix.content.parts import Damage, Mishap, Weapon
from rules.grand_prix.team import LastingDamage, Team


def _effects(row: Damage) -> list[str]:
    losses = {"speed": row.speed, "top gear": row.top_gear, "tests": row.handling}
    return [f"{what} −{amount}" for what, amount in losses.items() if amount]


def damage_words(row: Damage) -> str:
    return ": ".join(filter(None, [row.name, ", ".join(_effects(row))]))


def _harm_effects(team: Team, harm: LastingDamage, content: Content) -> str:
    lost = [] if harm.weapon is None else [team.mounted(content)[harm.weapon].name.lower()]
    return ", ".join([*lost, *_effects(content.damage_row(harm.result))])


def harm_words(team: Team, harm: LastingDamage, content: Content) -> str:
    return ": ".join(filter(None, [content.damage_row(harm.result).name, _harm_effects(team, harm, content)]))


def mishap_words(row: Mishap) -> str:
    effects = {
        f'slides {row.slide}" sideways': row.slide,
        "drops a gear and half the move left": row.missed_shift,
        f"swerves {row.swerve}°": row.swerve,
        "spins to a stop": row.spin,
        f"makes {counted(row.damage_rolls, 'damage roll')}": row.damage_rolls,
    }
    return listed(
        [effect for effect, applies in effects.items() if applies] or ["runs straight on for a moment"]
    )


def weapon_figures(weapon: Weapon) -> str:
    shots = f"{weapon.shots}–{2 * weapon.shots} shots" if weapon.rapid else counted(weapon.shots, "shot")
    return f'{weapon.range}", Strength {weapon.strength}, {"always hits" if weapon.always_hits else shots}'


def weapon_list(team: Team, content: Content) -> str:
    return (
        "; ".join(f"{one.name} ({weapon_figures(one)})" for one in team.weapons(content).values()) or "None"
    )


def vehicle_words(team: Team, content: Content) -> str:
    return team.sheet(content).name + " with a passenger" * team.carries(content)


def pool_words(team: Team) -> str:
    return f"{listed(f'{count} {pool}' for pool, count in team.pools.items())} points"


def summary(team: Team, content: Content) -> str:
    extras = [f"+{count} {pool}" for pool, count in team.pools.items() if count]
    extras += [counted(len(team.fans), "fan")] * bool(team.fans)
    return ", ".join([vehicle_words(team, content), team.mounted(content)[0].name.lower(), *extras])


def sheet_lines(team: Team, content: Content) -> list[str]:
    sheet, chassis = team.sheet(content), team.chassis(content)
    speeds = " · ".join(f'{gear}: {span(*ends)}"' for gear, ends in enumerate(_speeds(team, content), 1))
    return [
        f"{chassis.name} · Armour {chassis.armour} · Initiative {sheet.initiative} · hits on {to_hit(sheet.aim)}+",
        f"Speed by gear: {speeds}",
        f"Tests: roll the gear or more{f', at {team.handling(content):+}' if team.handling(content) else ''}",
        *_belongings(team, content),
    ]


def _belongings(team: Team, content: Content) -> list[str]:
    fans = tallied(content.fans[fan].name for fan in team.fans)
    damage = tallied(harm_words(team, harm, content) for harm in team.damage)
    return [
        f"Weapons: {weapon_list(team, content)}",
        f"Has {pool_words(team)}{', and rolls D3 more of each on the grid' * team.new}",
        *[f"Fans: {fans}"] * bool(fans),
        *[f"🔧 {damage}"] * bool(damage),
    ]


def team_lines(team: Team, content: Content, *, lasting: bool) -> list[str]:
    sheet, budget = team.sheet(content), content.prices.budget
    purse = f"💰 **{counted(team.points, 'point')}** to spend"
    if team.is_out(content):
        return [
            f"☠️ The {sheet.name} is destroyed, and {team.points} points will not buy another. Its season is over."
        ]
    if team.wrecked:
        return [purse, f"☠️ The {sheet.name} is destroyed. Rebuy it now, or I will when the next race starts."]
    left = f"{team.points} left" if team.points >= 0 else f"{-team.points} too many"
    reserve = (
        f"-# Keep {sheet.price} points back, to rebuy it if it is destroyed."
        if team.can_rebuy(content)
        else f"⚠️ A wreck would end your season, unless you have {sheet.price} points to rebuy it."
    )
    return [
        purse if team.races else f"💰 **{budget - team.points} of {budget} points** spent, {left}",
        f"**{vehicle_words(team, content)}**",
        *_belongings(team, content),
        *[reserve] * lasting,
    ]


def _speeds(team: Team, content: Content) -> list[tuple[int, int]]:
    return [team.speed_range(content, gear) for gear in range(1, team.top_gear(content) + 1)]


def span(least: int, most: int) -> str:
    return f"{least}–{most}" if least < most else str(most)


def card(team: Team, content: Content) -> TeamCard:
    sheet, more = team.sheet(content), "+D3" * team.new
    weapons = [
        (one.name, f'{one.range}" S{one.strength} ×{one.shots}') for one in team.weapons(content).values()
    ]
    fans = [(content.fans[fan].name, f"×{count}") for fan, count in Counter(team.fans).items()]
    damage = Counter(
        (content.damage_row(h.result).name, _harm_effects(team, h, content)) for h in team.damage
    )
    harms = [(name if count == 1 else f"{name} ×{count}", effect) for (name, effect), count in damage.items()]
    return TeamCard(
        vehicle=vehicle_words(team, content),
        sprite=sheet.sprite,
        wrecked=team.wrecked,
        figures=[
            *(
                (pool.title(), f"{count}{more}" if count else more[1:] or "0")
                for pool, count in team.pools.items()
            ),
            ("Unspent", str(team.points)),
        ],
        speeds=_speeds(team, content),
        tables=[("Weapons", weapons), ("Damage", harms), ("Fans", fans)],
    )
