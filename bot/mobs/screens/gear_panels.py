"""The panels of one warrior, vehicle or item: buying, moving, selling, seating and firing."""

from bot.mobs.actions import building
from bot.mobs.actions.mob_campaign import MobCampaign
from bot.mobs.screens import menus, roster_cards, roster_panel
from bot.screens import taps
from bot.screens.requests import Tap
from bot.screens.screen import Component, Screen
from bot.screens.taps import Action
from bot.screens.text import TEXT_LIMIT, lines, pages, size
from rules.core.engine.decisions import Option
from rules.core.wording import plain
from rules.mobs import crewing, labels, limits, trading
from rules.mobs.roster import Member, Mob, Vehicle, in_teef
from rules.mobs.steps import pregame

# Each takes a player's id, and then a holder's, which is 0 for the stash.
HOLDER = Action("mob-holder", int, int)
BUY = Action("mob-buy", int, int)
ITEM = Action("mob-item", int, int)
SEAT = Action("mob-seat", int, int, int)  # 1 for the gunner's
DISMISS = Action("mob-dismiss", int, int, str)  # "ask", "all" or "keep-gun"
BREW = Action("mob-brew", int, int)
# And these an item's.
MOVE = Action("mob-move", int, int)
SELL = Action("mob-sell", int, int)


def _wares(camp: MobCampaign, mob: Mob, holder: Member | None) -> list[Option]:
    content, offered = camp.content, []
    for key in trading.wares(holder, content):
        gear, faults = content.gear[key], trading.buying_faults(mob, key, holder, content)
        offered.append(
            menus.priced(mob, key, gear.name, trading.price(key, holder, content), faults, gear.text)
        )
    return offered


def _seats(camp: MobCampaign, mob: Mob, vehicle: Vehicle) -> list[list[Component]]:
    rows: list[list[Component]] = []
    for number, post in enumerate(crewing.posts(vehicle, camp.content)):
        able = crewing.suited(mob.warriors, post, camp.content)
        options = [
            Option(key=str(one.id), label=f"{post.title()}: {one.name}", detail=labels.stat_line(one))
            for one in able
        ]
        options.append(Option(key="0", label=f"No {post}"))
        seated = str(getattr(vehicle, post) or 0)
        rows.append([SEAT.menu(post.title(), options, mob.id, vehicle.id, number, chosen=seated)])
    return rows


@HOLDER.handler
async def _holder(tap: Tap, player: int, holder_id: int, news: str | None = None) -> None:
    camp = await menus.by_player(tap, player)
    mob, content = camp.mob(player), camp.content
    holder = mob.member(holder_id) if holder_id else None
    gear = holder.gear if holder else mob.stash
    told = (
        roster_cards.in_words(roster_cards.box(camp, mob, holder))
        if holder
        else ["**The stash**", plain(labels.gear_names(gear, content)) or "It is empty."]
    )
    text = lines(news, *told, f"{'Left to spend' if mob.draft else 'Hoard'}: **{in_teef(mob.hoard)}**")
    explained = [
        f"-# **{plain(rule.name)}**: {plain(rule.text)}"
        for rule in (labels.rules_of(holder, content) if holder else ())
    ]
    first, *rest = pages(explained, TEXT_LIMIT - 60 - size(text))
    text = lines(text, first, "-# The printed sheet has the rest." if rest else None)
    rows: list[list[Component]] = []
    buttons = [roster_panel.HOME.button("Back", player, highlight=True)]
    if await roster_panel.may_change(tap.host, camp, tap.caller, player):
        if not any(limits.fixed_faults(holder)):
            owned = [Option(key=str(item.id), label=labels.item_name(item, content)) for item in gear]
            rows = [
                [BUY.menu("Buy", _wares(camp, mob, holder), player, holder_id)],
                [ITEM.menu("Move or sell", owned, player, holder_id)],
                *(_seats(camp, mob, holder) if isinstance(holder, Vehicle) else ()),
            ]
        if holder in pregame.brew_queue(mob) and camp.rows[player].brew_first[:1] != [holder_id]:
            buttons.append(BREW.button("First for the brew", player, holder_id))
        if holder:
            label = "Sell it" if isinstance(holder, Vehicle) else "Fire him"
            buttons.append(DISMISS.button(label, player, holder_id, "ask"))
    await tap.show(Screen(text, [*rows, buttons]))


@roster_panel.OPEN.handler
async def _open(tap: Tap, player: int) -> None:
    await _holder(tap, player, taps.number(tap.picked))


async def _do(tap: Tap, player: int, holder_id: int, act: building.Act[...], *args: object) -> None:
    await _holder(tap, player, holder_id, await building.do(tap.host, tap.caller, player, act, *args))


@BUY.handler
async def _buy(tap: Tap, player: int, holder_id: int) -> None:
    await _do(tap, player, holder_id, building.buy, tap.picked, holder_id or None)


@BREW.handler
async def _brew(tap: Tap, player: int, warrior_id: int) -> None:
    await _do(tap, player, warrior_id, building.brew_first, warrior_id)


@SEAT.handler
async def _seat(tap: Tap, player: int, vehicle_id: int, gunner: int) -> None:
    post = "gunner" if gunner else "driver"
    await _do(tap, player, vehicle_id, building.seat, vehicle_id, post, taps.number(tap.picked) or None)


@ITEM.handler
async def _item(tap: Tap, player: int, holder_id: int) -> None:
    item_id = taps.number(tap.picked)
    camp = await menus.by_player(tap, player)
    mob, content = camp.mob(player), camp.content
    item, holder = mob.item(item_id)
    takers = [
        one
        for one in mob.members
        if one is not holder and not any(limits.carrying_faults(mob, one, item.key, content))
    ]
    places = [Option(key=roster_panel.STASH, label="The stash")] * bool(holder) + menus.members(camp, takers)
    text = lines(
        f"**{plain(labels.item_name(item, content))}** · {plain(holder.name) if holder else 'in the stash'}",
        f"-# {plain(content.gear[item.key].text)}",
    )
    buttons: list[Component] = [
        HOLDER.button("Back", player, holder.id if holder else 0, highlight=True),
        SELL.button(f"Sell for {in_teef(trading.sale_price(mob, item.cost))}", player, item_id, danger=True),
    ]
    move = MOVE.menu("Move it to", [] if trading.is_bolted(item, content) else places, player, item_id)
    await tap.show(Screen(text, [[move], buttons]))


@MOVE.handler
async def _move(tap: Tap, player: int, item_id: int) -> None:
    holder_id = taps.number(tap.picked)
    await _do(tap, player, holder_id, building.move, item_id, holder_id or None)


@SELL.handler
async def _sell(tap: Tap, player: int, item_id: int) -> None:
    _, holder = (await menus.by_player(tap, player)).mob(player).item(item_id)
    await _do(tap, player, holder.id if holder else 0, building.sell, item_id)


@DISMISS.handler
async def _dismiss(tap: Tap, player: int, member_id: int, how: str) -> None:
    camp = await menus.by_player(tap, player)
    mob = camp.mob(player)
    if how != "ask" or mob.draft:
        done = await building.do(tap.host, tap.caller, player, building.dismiss, member_id, how == "keep-gun")
        await roster_panel.home(tap, player, done)
        return
    member = mob.member(member_id)
    buttons: list[Component] = [HOLDER.button("Keep", player, member_id, highlight=True)]
    if isinstance(member, Vehicle):
        price = in_teef(trading.sale_price(mob, member.worth))
        text = f"Sell {plain(member.name)}, with all that is on it, for {price}?"
        buttons.append(DISMISS.button("Sell it all", player, member_id, "all", danger=True))
        if crewing.gun_of(member, camp.content):
            buttons.append(
                DISMISS.button("Sell it, but keep the gun", player, member_id, "keep-gun", danger=True)
            )
    else:
        text = lines(
            f"Fire {plain(member.name)}? There is no refund.",
            "-# His gear goes to the stash, unless he is a veteran or a special character.",
        )
        buttons.append(DISMISS.button("Fire him", player, member_id, "all", danger=True))
    await tap.show(Screen(text, [buttons]))
