"""A mob campaign on a simulated server, played the way that people would."""

from bot.mobs.actions import mob_campaign
from tests.bot.campaigns.league import League
from tests.club import answer_to, buttons, menus, privately


def options(message):
    return [option for menu in menus(message) for option in menu.options]


class MobLeague(League):
    @classmethod
    async def ready(cls, club, *members, settings=None, **options):
        """Started, and everyone has the first ready-made mob."""
        league = await cls.started(
            club, *members or (club.ann, club.bob), kind="mobs", settings=settings, **options
        )
        for member in league.members:
            await club.tap(member, await league.open(member, "create"))
        return league

    async def camp(self):
        return await mob_campaign.load(self.club.host.db.read, self.id, None)

    async def player(self, member):
        return (await self.loaded()).find(member.id).id

    async def mob(self, member):
        return (await self.camp()).mob(await self.player(member))

    async def open(self, member, command, /, **options):
        return answer_to(await self.run(member, f"mob {command}", **options))

    async def do(self, member, command, /, **options):
        return privately(await self.run(member, f"mob {command}", **options))

    async def press(self, member, message, label=None):
        return answer_to(await self.club.tap(member, message, label))

    async def correct(self, member, field, value=None, who=None):
        named = {key: text for key, text in {"value": value, "who": who}.items() if text is not None}
        return await self.do(self.club.admin, "correct", player=member.mention, field=field, **named)

    async def mark(self, member, screen, *labels):
        """Tick these in a menu that takes several."""
        (menu,) = [menu for menu in menus(screen) if labels[0] in [option.label for option in menu.options]]
        values = [option.value for option in menu.options if option.label in labels]
        return answer_to(await member.select(screen, values, custom_id=menu.custom_id))

    async def screen(self, member, *opponents, result="Won"):
        named = {"opponents": " ".join(one.mention for one in opponents)} if opponents else {}
        return await self.choose(member, await self.open(member, "report", **named), f"Result: {result}")

    async def send(self, member, screen):
        """Returns the public report."""
        assert "Sent" in (await self.press(member, screen, "Send")).content
        return self.said("reports:")[-1]

    async def fight(self, winner, *losers, rolls=()):
        """Up to the start of the post-game. Each roll is a loser's, a name and a D66."""
        screen = await self.screen(winner, *losers)
        for owner, who, d66 in rolls:
            screen = await self.open(winner, "roll", player=owner.mention, who=who, d66=d66)
        report = await self.send(winner, screen)
        for loser in losers:
            await self.club.tap(loser, report, "Confirm")
        return self.club.playing(winner, *losers)

    async def played(self, winner, *losers, rolls=()):
        game = await self.fight(winner, *losers, rolls=rolls)
        await game.finish()
        return game

    async def until_asked(self, game, member, words):
        """Returns the prompt."""
        await game.play_until(
            lambda: (prompt := game.prompt_for(member)) and words in prompt.content.partition("\n")[0]
        )
        return game.prompt_for(member)

    async def answer(self, member, prompt, label):
        """By a button or from the menu, whichever holds it."""
        button = next((one for one in buttons(prompt) if label in one), None)
        return await (self.club.tap(member, prompt, button) if button else self.choose(member, prompt, label))
