import json

from bot.people import actions as people
from bot.runtime.sentences import Mention, link, sentence
from bot.screens.markup import shown
from bot.servers.actions import logbook
from bot.servers.store import log_lines, servers


async def test_lines_of_text_and_sentences_are_read_linked_exported_and_scrubbed_alike(club, monkeypatch):
    monkeypatch.setattr(log_lines, "_AT_ONCE", 1)
    host, guild, guest = club.host, club.guild.id, 'Müg \\*"'
    async with host.db.write() as tx:
        await servers.ensure(tx, guild)
        await logbook.log(tx, guild, f"<@77> entered {guest}.")
        await logbook.log(
            tx, guild, sentence("{who} entered {guest}.", who=Mention(user=77, name="Ann"), guest=guest)
        )
        await link(tx, "logbook", "text", guild, guest, Mention(user=88))
    exported = json.loads(await people.export(host, 77))["organisers_log"]
    assert [line["text"] for line in exported] == ["<@77> entered <@88>.", "Ann entered <@88>."]
    await people.delete(host, 77)
    logged = await log_lines.newest(host.db.read, guild, 5)
    assert [shown(words) for _, words in logged] == ["Former player entered <@88>."] * 2
