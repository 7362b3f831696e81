"""A battle's report: one private screen for each mob."""

from collections.abc import Callable, Sequence

from bot.campaigns.actions import noticeboard
from bot.mobs.actions import battles, postgames, report_text, reports
from bot.mobs.actions.reports import OpenReport
from bot.mobs.screens import menus
from bot.mobs.screens.battle_post import CALL_OFF, REPORT
from bot.runtime.host import Caller, Host
from bot.screens import forms, markup, taps
from bot.screens.forms import Form, form
from bot.screens.requests import Tap
from bot.screens.screen import Component, Screen
from bot.screens.taps import Action
from bot.screens.text import TEXT_LIMIT, clipped, lines
from bot.servers.screens import channels
from rules.core.engine.decisions import Option
from rules.core.model import RefusedError
from rules.core.wording import plain
from rules.mobs.battles import report_details
from rules.mobs.battles.report_details import ReportDetail
from rules.mobs.battles.report_draft import DOWN, OUT, RESULTS
from rules.mobs.roster import Warrior

# Each takes a battle's id, and then the mob's place in it.
SCREEN = Action("mob-side", int, int)
RESULT = Action("mob-result", int, int)
FALLEN = Action("mob-fallen", int, int, int)  # 1 for out of action, 0 for Down
HIT = Action("mob-hit", int, int)
TARGET = Action("mob-target", int, int, str)  # the warrior
SCRAP = Action("mob-scrap", int, int)
DETAILS = Action("mob-details", int, int)
SEND = Action("mob-send", int)
READ = Action("mob-read", int, int)  # page

_FORM = "mob-report"
_BEAST = "beast"


def _fallen_menu(
    draft: OpenReport, state: str, placeholder: str, wording: tuple[str, str]
) -> list[Component]:
    offered = draft.present
    options = menus.members(draft.camp, offered)
    for option, member in zip(options, offered, strict=True):
        option.label = f"{member.name}: {wording[not isinstance(member, Warrior)]}"
    chosen = [str(one.id) for one in offered if draft.state(one.id) == state]
    return [FALLEN.checklist(placeholder, options, draft.battle.id, draft.place, state == OUT, chosen=chosen)]


def screen(draft: OpenReport, first: int) -> Screen:
    """`first` is the place of the reporter's own mob, so the one before it is the last to be filled in."""
    camp, battle, side, count = draft.camp, draft.battle, draft.side, len(draft.battle.players)
    here, step = (battle.id, draft.place), (draft.place - first) % count + 1
    results = [Option(key=key, label=f"Result: {label}") for key, label in RESULTS.items()]
    warriors = menus.members(camp, [one for one in draft.present if isinstance(one, Warrior)])
    result = f"{side.result}-bottled" if side.bottled else side.result
    following = (draft.place + 1) % count
    buttons: list[Component] = [SCRAP.button("+1 scrap", *here), DETAILS.button("Details", *here)]
    if count > 1:
        buttons.append(
            SCREEN.button(f"Next: {draft.mobs[following].name}", battle.id, following, highlight=step < count)
        )
    buttons.append(SEND.button("Send", battle.id, highlight=step == count))
    told = lines(
        *report_text.side(camp, draft.mobs, draft.mob, side),
        *report_text.beasts(camp, draft.report),
        *report_text.stakes(camp, battle),
    )
    text = lines(
        f"📝 **Report** · mob {step} of {count}",
        clipped(told, TEXT_LIMIT - 400),
        "-# A hit is an unsaved wound or a penetration. **Details**: who did it, who stayed home, beasts, awards.",
        "-# Rolled an injury or damage at the table? Type it with `/mob roll`."
        if camp.charter.physical_rolls
        else None,
    )
    rows: list[list[Component]] = [
        [RESULT.menu("Result", results, *here, chosen=result)],
        _fallen_menu(draft, OUT, "Out of action or wrecked?", ("out of action", "wrecked")),
        _fallen_menu(draft, DOWN, "Left Down or immobilised?", ("left Down", "immobilised")),
        [HIT.menu("Add a hit by…", warriors, *here)],
    ]
    return Screen(text, [*rows, buttons])


async def opened(host: Host, caller: Caller, battle_id: int, place: int | None = None) -> Screen:
    """The caller's own screen unless another is given, or the whole report once it has been sent."""
    camp, battle = await battles.find(host.db.read, battle_id, caller)
    if await battles.is_reported(host.db.read, battle):
        return await _whole(host, caller, battle_id, 0)
    first = reports.own_place(camp, battle, caller)
    return screen(
        await reports.draft(host.db.read, caller, battle_id, first if place is None else place), first
    )


async def _whole(host: Host, caller: Caller, battle_id: int, page: int) -> Screen:
    camp, battle = await battles.find(host.db.read, battle_id, caller)
    if not await battles.is_reported(host.db.read, battle):
        raise RefusedError("That report has been settled or withdrawn.")
    mobs, sides = battles.fielded(camp, battle), battle.record.report.sides
    told = [
        line
        for mob, side in zip(mobs, sides, strict=True)
        for line in report_text.side(camp, mobs, mob, side)
    ]
    title = "📝 This report waits to be confirmed. To change it, its sender taps **Withdraw**."
    return taps.paged_text(READ, told, page, battle_id, title=title)


@READ.handler
async def _read(tap: Tap, battle_id: int, page: int) -> None:
    await tap.show(await _whole(tap.host, tap.caller, battle_id, page))


@SCREEN.handler
async def _screen(tap: Tap, battle_id: int, place: int | None = None) -> None:
    await tap.show(await opened(tap.host, tap.caller, battle_id, place))


_report = REPORT.handler(_screen.handle)


async def _fill(tap: Tap, battle_id: int, place: int, change: Callable[[OpenReport], None]) -> None:
    async with reports.filling(tap.host, tap.caller, battle_id, place) as draft:
        change(draft)
    await tap.show(screen(draft, reports.own_place(draft.camp, draft.battle, tap.caller)))


@RESULT.handler
async def _result(tap: Tap, battle_id: int, place: int) -> None:
    await _fill(tap, battle_id, place, lambda draft: draft.set_result(tap.picked))


@FALLEN.handler
async def _fallen(tap: Tap, battle_id: int, place: int, out: int) -> None:
    picked = set(map(menus.signed, tap.all_picked))
    await _fill(
        tap, battle_id, place, lambda draft: draft.set_all(OUT if out else DOWN, picked, draft.present)
    )


@SCRAP.handler
async def _scrap(tap: Tap, battle_id: int, place: int) -> None:
    await _fill(tap, battle_id, place, OpenReport.add_scrap)


@HIT.handler
async def _hit(tap: Tap, battle_id: int, place: int) -> None:
    draft = await reports.draft(tap.host.db.read, tap.caller, battle_id, place)
    warrior = menus.signed(tap.picked)
    if draft.camp.charter.xp_method == "bounty":
        await tap.show(_targets(draft, warrior))
    else:
        await _fill(tap, battle_id, place, lambda draft: draft.add_hit(warrior))


def _targets(draft: OpenReport, warrior: int) -> Screen:
    options = [
        Option(key=f"{mob} {member.id}", label=member.name, detail=draft.camp.rows[mob].mob.name)
        for mob, member in draft.enemies()
    ]
    options += [Option(key=_BEAST, label="A beast")] * bool(draft.report.beasts)
    here = (draft.battle.id, draft.place)
    name = plain(draft.among(draft.present, warrior).name)
    menu, back = (
        TARGET.menu("The victim", options, *here, warrior),
        SCREEN.button("Back", *here, highlight=True),
    )
    return Screen(f"Whom did **{name}** hit? A bounty depends on the victim.", [[menu], [back]])


@TARGET.handler
async def _target(tap: Tap, battle_id: int, place: int, warrior: str) -> None:
    mob, _, member = tap.picked.partition(" ")
    victim = () if mob == _BEAST else (taps.number(mob), menus.signed(member))
    await _fill(tap, battle_id, place, lambda draft: draft.add_hit(menus.signed(warrior), *victim))


@DETAILS.handler
async def _details(tap: Tap, battle_id: int, place: int) -> None:
    member = menus.signed(tap.picked) if tap.picked else 0
    await tap.show(await forms.panel(tap.host, tap.caller, _FORM, f"{battle_id} {place} {member}"))


def _listed(draft: OpenReport, member_id: int) -> Sequence[ReportDetail]:
    if member_id:
        return list(report_details.of_member(draft, draft.among(draft.mustered, member_id)))
    return list(report_details.of_battle(draft))


@form(_FORM)
async def _form(host: Host, caller: Caller, subject: str) -> Form:
    battle_id, place, member_id = map(menus.signed, (subject.split() + ["0"] * 3)[:3])
    draft = await reports.draft(host.db.read, caller, battle_id, place)
    listed = _listed(draft, member_id)

    async def save(key: str, value: str) -> None:
        async with reports.filling(host, caller, battle_id, place) as fresh:
            for one in _listed(fresh, member_id):
                if one.setting.key == key:
                    one.set(one.setting.chosen({key: value}).key)

    here = (battle_id, draft.place)
    about = draft.among(draft.mustered, member_id).name if member_id else draft.mob.name
    menu = DETAILS.menu("Details of a warrior or vehicle", menus.members(draft.camp, draft.mustered), *here)
    buttons = [SCREEN.button("Back to the report", *here, highlight=True)]
    if not member_id:
        buttons.append(CALL_OFF.button("Call off the battle", battle_id))
    settings, values = [one.setting for one in listed], {one.setting.key: one.value for one in listed}
    return Form(f"📝 **{plain(about)}** · details", settings, values, save, [[menu], buttons])


@SEND.handler
async def _send(tap: Tap, battle_id: int) -> None:
    await channels.games_channel(tap)
    db = tap.host.db.read
    camp, battle = await battles.find(db, battle_id, tap.caller)
    await tap.require_access(
        await postgames.channel_for(db, camp.campaign), camp.campaign.users(battle.players)
    )
    post = await reports.send(tap.host, tap.caller, battle_id, await channels.results_channel(tap))
    await noticeboard.send_now(tap.host, post)
    then = "Once it is confirmed, I open" if post.kind == noticeboard.REPORT else "I am opening"
    await tap.show(f"✅ Sent to {markup.channel(post.channel_id)}. {then} the post-game in a thread.")
