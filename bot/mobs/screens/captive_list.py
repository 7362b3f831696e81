"""The list of captives, and a ransom that is asked after a post-game."""

from bot.mobs.actions import captives, mob_campaign
from bot.mobs.actions.mob_campaign import MobCampaign
from bot.mobs.letters import RansomOffer
from bot.mobs.screens import menus
from bot.runtime.host import Caller, Host
from bot.screens import taps
from bot.screens.mail import Mail, sender
from bot.screens.markup import shown
from bot.screens.requests import Tap
from bot.screens.screen import Component, Screen
from bot.screens.taps import Action
from bot.screens.text import lines, pages
from rules.core.engine.decisions import Option
from rules.core.wording import plain
from rules.mobs.captives import Captive, captive, held
from rules.mobs.roster import in_teef

PICK = Action("mob-captives", int)  # campaign
# Each takes the owner's id and the captive's.
ASK = Action("mob-ransom-ask", int, int)
PAY = Action("mob-ransom-pay", int, int, int)  # teef
RELEASE = Action("mob-release", int, int)
GIVE_UP = Action("mob-give-up", int, int, int)  # 1 once it is confirmed

_RANSOMS = (*range(1, 16), 18, 20, 25, 30, 35, 40, 50, 60, 80, 100)


def _line(camp: MobCampaign, one: Captive) -> str:
    asked = camp.rows[one.mob].ransoms.get(str(one.id))
    ransom = "" if asked is None else f", for a ransom of {in_teef(asked)}"
    return f"⛓️ {plain(one.name)} of {camp.name(one.mob)} is held by {camp.name(one.captor)}{ransom}."


async def listing(host: Host, caller: Caller, camp: MobCampaign, news: str | None = None) -> Screen:
    def is_mine(one: Captive) -> bool:
        return camp.campaign.includes([one.mob, one.captor], caller)

    found = sorted(camp.captives, key=lambda one: not is_mine(one))
    if not found:
        return Screen(lines(news, f"Nobody in {camp.campaign.title} is a captive."))
    any_of_them = await camp.campaign.is_organiser(host.db.read, caller)
    options = [
        Option(key=f"{one.mob} {one.id}", label=one.name, detail=camp.rows[one.mob].summary.name)
        for one in found
        if any_of_them or is_mine(one)
    ]
    first, *rest = pages((_line(camp, one) for one in found), 1500)
    text = lines(
        news,
        first,
        "And more." if rest else None,
        "-# The next battle between owner and captor is the rescue game. Club nights pair it first.",
        "-# By the charter, fighting anyone else first loses the captive."
        if camp.charter.rescue_first
        else None,
    )
    return Screen(text, [[PICK.menu("Ransom, free or give up", options, camp.id)]])


@PICK.handler
async def _pick(tap: Tap, campaign_id: int) -> None:
    camp = await menus.by_id(tap, campaign_id)
    one = next((one for one in camp.captives if tap.picked == f"{one.mob} {one.id}"), None)
    if one is None:
        await tap.show(await listing(tap.host, tap.caller, camp, "That one is no longer a captive."))
        return
    here, organiser = (one.mob, one.id), await camp.campaign.is_organiser(tap.host.db.read, tap.caller)
    owner, gone = organiser or camp.owns(tap.caller, one.mob), one.captor not in camp.founded
    rows, buttons = list[list[Component]](), list[Component]()
    if owner and (teef := camp.rows[one.mob].ransoms.get(str(one.id))) is not None:
        buttons.append(PAY.button(f"Pay {in_teef(teef)}", *here, teef))
    if (organiser or camp.owns(tap.caller, one.captor)) and not gone:
        rows.append(
            [ASK.menu("Name a ransom", [Option(key=str(n), label=in_teef(n)) for n in _RANSOMS], *here)]
        )
    if rows or (owner and gone):
        buttons.append(RELEASE.button("Free for nothing", *here))
    if owner:
        buttons.append(GIVE_UP.button("Give up", *here, False))
    worth = f"Worth {in_teef(camp.rows[one.mob].mob.member(one.id).worth)} with gear."
    await tap.show(Screen(lines(_line(camp, one), worth), [*rows, buttons]))


async def _done(tap: Tap, player: int, news: str) -> None:
    await tap.show(await listing(tap.host, tap.caller, await menus.by_player(tap, player), f"✅ {news}"))


@ASK.handler
async def _ask(tap: Tap, player: int, captive_id: int) -> None:
    await captives.ask(tap.host, tap.caller, player, captive_id, taps.number(tap.picked))
    await _done(tap, player, "The owner has been told.")


@sender(RansomOffer)
async def send_ransom_offer(mail: Mail, letter: RansomOffer) -> None:
    camp, player = await mob_campaign.load(mail.host.db.read, letter.campaign, None), letter.player
    for one in held(camp.rows[player].mob) if player in camp.rows else ():
        teef = camp.rows[player].ransoms.get(str(one.id))
        if one.id == letter.captive and teef is not None:
            pings = camp.campaign.users([player])
            ask = f"{shown(camp.campaign.who(player), pings)}: pay it, or fight a rescue game."
            pay = PAY.button(f"Pay {in_teef(teef)}", player, one.id, teef, highlight=True)
            await mail.send(Screen(lines(_line(camp, one), ask), [[pay]], pings=pings))


@PAY.handler
async def _pay(tap: Tap, player: int, captive_id: int, teef: int) -> None:
    await captives.pay(tap.host, tap.caller, player, captive_id, teef)
    await (
        tap.edit(f"⛓️ A ransom of {in_teef(teef)} was asked, and paid.")
        if tap.is_public
        else _done(tap, player, "Paid.")
    )


@RELEASE.handler
async def _release(tap: Tap, player: int, captive_id: int) -> None:
    await captives.release(tap.host, tap.caller, player, captive_id)
    await _done(tap, player, "Freed.")


@GIVE_UP.handler
async def _give_up(tap: Tap, player: int, captive_id: int, confirmed: int) -> None:
    if confirmed:
        await captives.give_up(tap.host, tap.caller, player, captive_id)
        await _done(tap, player, "Given up.")
        return
    name = captive((await menus.by_player(tap, player)).mob(player), captive_id).name
    button = GIVE_UP.button("Give up for good", player, captive_id, True, danger=True)
    await tap.show(
        Screen(f"Give up {plain(name)}? A warrior dies with his gear, and a vehicle is scrapped.", [[button]])
    )
