"""Building a mob, and changing it between battles. An `Act` does one thing to a roster and says what."""

import secrets
from collections.abc import Callable
from itertools import count
from typing import Concatenate, ParamSpec

from bot.campaigns.actions import endings, noticeboard
from bot.mobs.actions.mob_campaign import MobCampaign, around, member_called
from bot.mobs.actions.roster_changes import changing, put, require_at_rest, require_say
from bot.mobs.store import mob_rows
from bot.runtime.database import Transaction
from bot.runtime.host import Caller, Host
from bot.runtime.sentences import sentence
from rules.core.model import RefusedError
from rules.core.wording import plain
from rules.mobs import crewing, founding, labels, limits, trading
from rules.mobs.crewing import CrewPost
from rules.mobs.rating import rating
from rules.mobs.roster import Mob, Vehicle, in_teef

P = ParamSpec("P")
Act = Callable[Concatenate[MobCampaign, Mob, P], str]


def _d6() -> int:
    return secrets.randbelow(6) + 1


def spare_name(camp: MobCampaign, player: int, boss: str | None = None) -> str:
    """Never the player's own name, which would outlast `/me delete`."""
    taken, pool = {row.summary.name.casefold() for row in camp.rows.values()}, camp.content.names
    name = f"{(boss or pool[player % len(pool)])[:20]}'s Mob"
    return next(one for n in count(1) if (one := f"{name} {n}" if n > 1 else name).casefold() not in taken)


async def create(host: Host, caller: Caller, player: int, faction: str, ready_made: str) -> None:
    """A ready-made mob is founded at once. With no `ready_made` it is an empty draft."""
    async with host.db.write() as tx:
        camp = await around(tx, player, caller)
        for_another = await require_say(tx, camp, caller, player)
        if player in camp.rows:
            raise RefusedError(f"There is a mob already: {camp.name(player)}. See `/mob show`.")
        charter, content = camp.charter, camp.content
        mob = founding.draft(player, spare_name(camp, player), faction, charter.budget, content)
        if ready_made:
            mob = founding.ready_made(
                player, mob.name, faction, ready_made, charter.budget, content, charter.most_warriors
            )
            mob.name = spare_name(camp, player, mob.warriors[0].name)
            await _found(tx, camp, mob)
        if for_another:
            deed = sentence("started a mob for {who}", who=camp.campaign.who(player))
            await noticeboard.proclaim(tx, camp.campaign, caller, deed)
        await put(host, tx, camp, mob, "")


async def _found(tx: Transaction, camp: MobCampaign, mob: Mob) -> None:
    founding.found(mob, camp.content, _d6)
    faction = plain(camp.content.factions[mob.faction].name)
    await camp.chronicle(tx, f"**{plain(mob.name)}** of the {faction} rolled out, rated {rating(mob).total}.")


async def finish(host: Host, caller: Caller, player: int) -> None:
    async with changing(host, caller, player) as change:
        await _found(change.tx, change.camp, change.mob)
        change.deed = "finished building it"


def may_start_again(camp: MobCampaign, mob: Mob) -> bool:
    return not camp.has_fought(mob.id) or founding.may_restart(mob, camp.content)


async def start_again(host: Host, caller: Caller, player: int) -> None:
    async with host.db.write() as tx:
        camp = await around(tx, player, caller)
        for_another = await require_say(tx, camp, caller, player)
        require_at_rest(camp, player)
        mob = camp.row(player).mob
        if not (mob.draft or may_start_again(camp, mob)):
            raise RefusedError("A mob that has fought starts again only when it has no orks left.")
        if for_another:
            await noticeboard.proclaim(tx, camp.campaign, caller, f"disbanded {camp.name(player)}")
        if not mob.draft:
            await camp.chronicle(tx, f"{camp.name(player)} disbanded.")
        await mob_rows.remove(tx, player)
        await endings.carry_on(tx, camp.campaign)


async def do(host: Host, caller: Caller, player: int, act: Act[P], *args: P.args, **named: P.kwargs) -> str:
    async with changing(host, caller, player) as change:
        change.deed = act(change.camp, change.mob, *args, **named)
    return f"You {change.deed}."


def _spent(before: int, mob: Mob) -> str:
    return f"for {in_teef(abs(before - mob.hoard))}"


def hire(camp: MobCampaign, mob: Mob, key: str) -> str:
    hoard, warrior = mob.hoard, trading.hire(mob, key, camp.content, _d6, most=camp.charter.most_warriors)
    xp = "" if mob.draft else f", with {warrior.xp} XP"
    kind = plain(labels.type_name(warrior, camp.content))
    return f"hired {plain(warrior.name)} the {kind} {_spent(hoard, mob)}{xp}"


def buy_vehicle(camp: MobCampaign, mob: Mob, key: str) -> str:
    hoard, vehicle = mob.hoard, trading.buy_vehicle(mob, key, camp.content)
    return f"bought {plain(vehicle.name)} {_spent(hoard, mob)}"


def _place(mob: Mob, holder: int | None) -> str:
    return "the stash" if holder is None else plain(mob.member(holder).name)


def buy(camp: MobCampaign, mob: Mob, key: str, holder: int | None) -> str:
    item = trading.buy(mob, key, holder, camp.content)
    name = plain(labels.item_name(item, camp.content))
    return f"bought {name} for {_place(mob, holder)}, at {in_teef(item.cost)}"


def move(camp: MobCampaign, mob: Mob, item_id: int, holder: int | None) -> str:
    trading.move(mob, item_id, holder, camp.content)
    return f"moved {plain(labels.item_name(mob.item(item_id)[0], camp.content))} to {_place(mob, holder)}"


def sell(camp: MobCampaign, mob: Mob, item_id: int) -> str:
    name = labels.item_name(mob.item(item_id)[0], camp.content)
    return f"sold {plain(name)} for {in_teef(trading.sell(mob, item_id, camp.content))}"


def dismiss(camp: MobCampaign, mob: Mob, member_id: int, keep_gun: bool) -> str:
    member = mob.member(member_id)
    if isinstance(member, Vehicle):
        teef = trading.sell_vehicle(mob, member_id, camp.content, keep_gun=keep_gun)
        return f"sold {plain(member.name)} for {in_teef(teef)}"
    trading.fire(mob, member_id, camp.content)
    return f"fired {plain(member.name)}"


def seat(camp: MobCampaign, mob: Mob, vehicle_id: int, post: CrewPost, warrior_id: int | None) -> str:
    crewing.seat(mob, vehicle_id, post, warrior_id, camp.content)
    who = "nobody" if warrior_id is None else _place(mob, warrior_id)
    return f"made {who} the {post} of {_place(mob, vehicle_id)}"


async def rename(host: Host, caller: Caller, player: int, typed: str | None, name: str) -> str:
    """With nobody `typed`, the mob itself."""
    async with changing(host, caller, player) as change:
        mob = change.mob
        if typed is None:
            if change.camp.has_fought(player) and not mob.draft:
                raise RefusedError("A mob keeps its name once it has fought. To name a warrior, give `who`.")
            old, mob.name = mob.name, limits.clean_name(name)
            if not mob.draft:
                await change.camp.chronicle(change.tx, f"{plain(old)} became **{plain(mob.name)}**.")
        else:
            member = member_called(mob, typed)
            old = member.name
            trading.rename(mob, member.id, name)
        change.deed = f"renamed {plain(old)} to {plain(name)}"
    return f"You {change.deed}."


async def hope_for(host: Host, caller: Caller, player: int, special: str) -> None:
    """Whom the mob names if it is the underdog in a chance meeting."""
    async with changing(host, caller, player) as change:
        content = change.camp.content
        if special not in content.factions[change.mob.faction].specials:
            raise RefusedError("Pick a character from the list.")
        change.camp.row(player).wanted = special
        change.deed = f"named {plain(content.specials[special].label)} for chance meetings"


def brew_first(camp: MobCampaign, mob: Mob, warrior_id: int) -> str:
    name, row = plain(mob.warrior(warrior_id).name), camp.row(mob.id)
    row.brew_first = [warrior_id, *(id for id in row.brew_first if id != warrior_id and mob.find(id))]
    return f"put {name} first in the queue for the brew"
