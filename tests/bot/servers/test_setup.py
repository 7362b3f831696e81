"""The set-up panel."""

import discord

from bot.servers.store import servers
from tests.bot.chat import schema
from tests.club import answer_to, menus


async def pick(member, panel, label, *values):
    (picker,) = [one for one in menus(panel) if one.placeholder == label]
    return answer_to(await member.select(panel, values, custom_id=picker.custom_id))


async def test_pickers_set_refuse_and_clear(club):
    no_files = {club.guild.default_role: discord.PermissionOverwrite(attach_files=False)}
    strict = club.guild.create_text_channel("strict", overwrites=no_files)
    marshal = club.member("Marshal", role := club.guild.create_role("Marshals", mentionable=True))
    panel = answer_to(await club.admin.slash(club.channel, "setup"))
    panel = await pick(club.admin, panel, "Games channel", club.channel)
    panel = await pick(club.admin, panel, "Organiser role", role)
    panel = await pick(club.admin, panel, "Results channel", strict)
    assert "Not saved. I need **Attach Files**" in panel.content
    panel = await pick(club.admin, panel, "Open-lobbies role", role)
    assert "can't be the organiser role" in panel.content
    panel = answer_to(await club.tap(club.admin, panel, "Log and open seats"))
    await pick(club.admin, panel, "Organisers' log", strict)

    panel = answer_to(await marshal.slash(club.channel, "setup"))
    assert [picker.placeholder for picker in menus(panel)] == ["Games channel", "Results channel"]
    assert [one.id for one in menus(panel)[0].default_values] == [club.channel.id]
    await pick(marshal, panel, "Games channel")
    assert await servers.get(club.host.db.read, club.guild.id) == servers.Server(
        club.guild.id, organiser_role=role.id, log_channel=strict.id
    )
    schema.check(club.env.http_requests)
