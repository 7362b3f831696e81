"""Campaigns on a simulated server, set up the way that people would."""

import re

from bot.campaigns.actions.loading import load
from bot.campaigns.store import campaigns, entries, fixtures
from rules.campaigns.history import ENTRY, Played
from tests.club import answer_to, buttons, menus, privately


def mentions(text):
    return [int(user) for user in re.findall(r"<@(\d+)>", text)]


def ranked(text):
    """The names in a page of standings."""
    return re.findall(r"^\*\*\d+\*\* (.+?)(?: [▲▼]\d+)? · ", text, re.MULTILINE)


class League:
    is_one_of_several = False

    def __init__(self, club, members, kind="ladder"):
        self.club, self.members, self.kind = club, list(members), kind
        self.group = "ladder" if kind == "ladder" else "campaign"

    @classmethod
    async def started(cls, club, *members, kind="ladder", settings=None, **options):
        league = await cls.opened(club, *members, kind=kind, settings=settings, **options)
        if kind != "linear":
            assert "has started" in await league.ask(club.admin, f"{league.group} start")
        return league

    @classmethod
    async def opened(cls, club, *members, kind="ladder", settings=None, **options):
        league = cls(club, members or (club.ann, club.bob, club.cat, club.dan), kind)
        options |= {} if kind == "ladder" else {"kind": kind}
        league.sign_up = (await league.run(club.admin, f"{league.group} create", **options)).response
        league.id = (await campaigns.on_server(club.host.db.read, club.guild.id))[0].id
        league.name = (await league.loaded()).row.name
        await league.set(settings or {})
        for member in league.members:
            await club.tap(member, league.sign_up)
        return league

    async def loaded(self):
        return await load(self.club.host.db.read, self.id)

    async def run(self, member, command, **options):
        if command.startswith("campaign") and command.split()[1] not in ("create", "desk", "list"):
            options.setdefault("campaign", self.name)
        elif command.startswith("ladder") and command != "ladder create" and self.is_one_of_several:
            options.setdefault("ladder", self.name)
        result = await member.slash(self.club.channel, command, **options)
        assert result.acknowledged
        return result

    async def ask(self, member, command, **options):
        """The private answer."""
        return privately(await self.run(member, command, **options))

    async def insist(self, member, command, **options):
        """The private answer, after saying yes to the question that comes first."""
        question = answer_to(await self.run(member, command, **options))
        return answer_to(await self.club.tap(member, question, next(iter(buttons(question))))).content

    async def set(self, settings):
        for key, value in settings.items():
            panel = answer_to(await self.run(self.club.admin, "campaign settings"))
            await self.club.set(self.club.admin, panel, key, value)

    async def record(self, member):
        """As the standings show it, such as "2W 1L"."""
        shown = await self.ask(member, f"{self.group} show")
        return re.search(rf"{member.name}(?: [▲▼]\d+)? · ([^·]+) ·", shown)[1]

    async def results(self):
        """All that stand, oldest first."""
        stored = await entries.standing(self.club.host.db.read, self.id)
        return [entry for _, body in stored if isinstance(entry := ENTRY.validate_json(body), Played)]

    async def fixtures(self):
        """The members in each that is still to be played."""
        players = (await self.loaded()).players
        by_id = {member.id: member for member in self.members}
        unplayed = await fixtures.unplayed(self.club.host.db.read, self.id)
        return [[by_id[players[player].user_id] for player in one.players] for one in unplayed]

    async def order(self):
        """As the standings show it, page by page."""
        by_name, found = {member.name: member for member in self.members}, []
        page = answer_to(await self.run(self.club.admin, f"{self.group} show"))
        while True:
            found += [by_name[name] for name in ranked(page.content)]
            more = [
                label for label, button in buttons(page).items() if "More" in label and not button.disabled
            ]
            if not more:
                return found
            page = answer_to(await self.club.tap(self.club.admin, page, more[0]))

    async def report(self, winner, loser, by=None, **options):
        """Returns the answer, which is the report unless it is a refusal."""
        if self.kind != "ladder":
            named = {"winner": winner.mention, "loser": loser.mention}
            return answer_to(await self.run(by or winner, "campaign report", **named, **options))
        return answer_to(await self.run(by or winner, "ladder report", winner=winner, loser=loser, **options))

    async def enter(self, winner, loser, **options):
        """By the organiser, so that it counts at once."""
        result = await self.report(winner, loser, self.club.admin, **options)
        if "It was another game" in buttons(result):
            await self.club.tap(self.club.admin, result, "It was another game")
            result = self.now(result)
        assert "✅" in result.content, result.content
        return result

    async def fill_in(self, member, message, label="Report", **fields):
        """A report's form, with players picked by name."""
        ids = {player.name: str(player.id) for player in (await self.loaded()).players.values()}
        values = {key: [ids[one.name]] if hasattr(one, "name") else one for key, one in fields.items()}
        return await member.submit_modal(await self.club.tap(member, message, label), values)

    async def challenge(self, challenger, opponent):
        return answer_to(await self.run(challenger, "ladder challenge", opponent=opponent))

    def now(self, message):
        """A message as it stands after its edits."""
        return next(one for one in self.club.channel.history() if one.id == message.id)

    def said(self, words, channel=None):
        return [one for one in (channel or self.club.channel).history() if words in one.content]

    def pinged_by(self, words):
        """Whom the last message that was sent with these words was allowed to ping."""
        return self.club.pings(words)[-1]

    async def desk(self, number=1, by=None):
        """The panel for one thing on the desk."""
        by = by or self.club.admin
        desk = answer_to(await self.run(by, "campaign desk"))
        menu = menus(desk)[0]
        return answer_to(await self.club.pick(by, desk, menu.options[number - 1].value))

    async def choose(self, member, panel, label):
        """From whichever menu has an option with these words."""
        for menu in menus(panel):
            for option in menu.options:
                if label in option.label:
                    return answer_to(await member.select(panel, [option.value], custom_id=menu.custom_id))
        raise AssertionError(f"No menu offers {label}: {panel.content}")

    async def play(self, *members):
        """The newest fixture announced, by its highlighted button and then its lobby's."""
        await self.club.tap(members[0], self.said("🗓️")[-1])
        await self.club.tap(members[-1], self.said("🏅 Ranked")[-1])
        return self.club.playing(*members)

    async def log(self):
        return await self.ask(self.club.admin, "gm log")

    async def resign(self, game, member):
        question = answer_to(await member.slash(game.thread, "game resign"))
        await self.club.tap(member, question, "Resign")
        if len((await game.loaded()).seats) == 2:
            await game.finish()  # The winner may have kustom jobs to choose.
