"""Screens reach Discord as classic messages, Components V2 and modals, and long menus page by themselves."""

import importlib
import pkgutil

import discord
import pytest

import bot
from bot.app import WIRING
from bot.chat.commands import command
from bot.chat.paging import Pager
from bot.runtime.wiring import Feature, Hook, Wiring
from bot.screens.screen import Attachment, Menu, Modal, Screen, Section, TextBox
from bot.screens.taps import Action, TapHook
from rules.core.engine.decisions import Option
from rules.core.model import RefusedError
from tests.club import answer_to, buttons, menus, privately

NAMES = [Option(key=f"k{n}", label=f"Name {n}") for n in range(60)]
PRESS, ASK, SUBMIT = Action("try-press"), Action("try-ask", modal=True), Action("try-submit", int)
PICTURE = Attachment("board.png", b"picture", "A board")


@pytest.fixture
def trial(club, monkeypatch):
    """Opens a screen with a command. Taps are noted, and answered with what `trial.next` gives."""

    async def opened(screen):
        async def trial_run(request):
            return screen

        club.env.bot.tree.add_command(command("A trial")(trial_run), override=True)
        await club.env.bot.tree.sync()
        return answer_to(await club.ann.slash(club.channel, "trial_run"))

    async def noted(tap, *arguments):
        opened.taps.append((list(tap.all_picked), dict(tap.fields), *arguments))
        await tap.show(opened.next(tap))

    async def ask(tap):
        fields = [TextBox("score", "Score"), Menu("winner", "Winner", NAMES[:2])]
        await tap.ask(Modal(SUBMIT.id(7), "Report", fields))

    opened.taps, opened.next = [], lambda tap: "Noted."
    for hook in (PRESS.handler(noted), SUBMIT.handler(noted), ASK.handler(ask)):
        monkeypatch.setitem(WIRING[TapHook], hook.key, hook)
    return opened


async def test_a_start_replaces_the_commands_that_another_version_left(club, trial):
    await trial(Screen("Hello"))
    await club.restart()
    assert "trial_run" not in [one.name for one in await club.env.bot.tree.fetch_commands()]


async def pick(club, message, *labels):
    (menu,) = menus(message)
    values = [next(o.value for o in menu.options if o.label.startswith(label)) for label in labels]
    return answer_to(await club.ann.select(message, values, custom_id=menu.custom_id))


async def test_every_option_of_a_long_menu_can_be_reached_and_picked(club, trial):
    panel, seen = await trial(Screen("Who?", [[PRESS.menu("Pick", NAMES)]])), []
    for page in (1, 2, 3):
        *shown, more = menus(panel)[0].options
        assert more.label == f"More… ({page}/3)"
        seen += [option.value for option in shown]
        panel = await pick(club, panel, "More…" if page < 3 else "Name 59")
    assert seen == [option.key for option in NAMES]
    assert trial.taps == [(["k59"], {})]


def test_long_lists_are_kept_by_their_length_and_not_their_number():
    pager, long = Pager(), Screen("Who?", [[PRESS.menu("Pick", NAMES * 100)]])
    first, *_, last = ([one.key for one in pager.cut(long).rows[0][0].options] for _ in range(11))
    assert pager.read(last, ["k1"]).values == ["k1"]
    with pytest.raises(RefusedError, match="Open it again"):
        pager.read(first, ["k1"])


async def test_ticks_on_other_pages_are_kept(club, trial):
    def checklist(chosen):
        return Screen("Who?", [[PRESS.checklist("Tick", NAMES, chosen=chosen)]])

    trial.next = lambda tap: checklist(tap.all_picked)
    panel = await pick(club, await trial(checklist(["k50"])), "Name 3", "More…")
    panel = await pick(club, panel, "Name 30")
    assert [set(picked) for picked, _ in trial.taps] == [{"k3", "k50"}, {"k3", "k30", "k50"}]
    assert menus(panel)[0].options[-1].label == "More… (2/3)"


async def test_a_long_menu_from_before_a_restart_says_to_open_it_again(club, trial):
    panel = await trial(Screen("Who?", [[PRESS.menu("Pick", NAMES)]]))
    await club.restart()
    assert "Open it again" in (await pick(club, panel, "More…")).content


async def test_a_panel_shows_its_picture_first_and_keeps_it_and_its_layout(club, trial):
    sections = [Section(f"Route {n}", PRESS.button(f"Go {n}")) for n in (1, 2)]
    panel = await trial(Screen("Pick", files=[PICTURE], sections=sections, picture_first=True))
    kinds = [type(one).__name__ for one in panel.message.components]
    assert kinds == ["MediaGalleryComponent", "TextDisplay", "SectionComponent", "SectionComponent"]
    trial.next = lambda tap: Screen("Done", files=None)
    gallery, text = answer_to(await club.tap(club.ann, panel, "Go 2")).message.components
    assert (gallery.items[0].description, text.content) == ("A board", "Done")


async def test_a_classic_panel_can_become_v2(club, trial):
    panel = await trial(Screen("Pick", [[PRESS.button("On")]], [PICTURE]))
    trial.next = lambda tap: Screen("Done", files=None, picture_first=True)
    shown = answer_to(await club.tap(club.ann, panel, "On")).message
    assert shown.flags.components_v2 and not shown.content
    assert isinstance(shown.components[0], discord.MediaGalleryComponent)


async def test_a_message_that_pings_stays_classic(club):
    screen = Screen(
        "Go", pings=[club.ann.id], sections=[Section("Route 1", PRESS.button("1"))], picture_first=True
    )
    await club.env.bot.channels.send(club.channel.id, screen, 1)
    sent = club.channel.last_message
    assert (sent.content, list(buttons(sent))) == ("Go\nRoute 1", ["1"])


async def test_a_modal_opens_from_a_tap_and_its_fields_come_back(club, trial):
    asked = await club.tap(club.ann, await trial(Screen("Game", [[ASK.button("Report")]])), "Report")
    assert privately(await club.ann.submit_modal(asked, {"score": "12-7", "winner": ["k1"]})) == "Noted."
    assert trial.taps == [([], {"score": "12-7", "winner": "k1"}, 7)]


def test_every_hook_that_is_written_is_wired():
    names = [one.name for one in pkgutil.walk_packages(bot.__path__, "bot.") if "__main__" not in one.name]
    written = [one for name in names for one in vars(importlib.import_module(name)).values()]
    hooks = [one for one in written if isinstance(one, Hook)]
    assert len(hooks) > 150
    assert [one.key for one in hooks if WIRING[type(one)].get(one.key) is not one] == []


def test_two_hooks_cannot_share_a_key():
    with pytest.raises(ValueError, match="share a key"):
        Wiring([Feature(taps=[PRESS.handler(print)]), Feature(taps=[PRESS.handler(print)])])[TapHook]
