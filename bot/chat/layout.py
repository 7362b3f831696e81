"""Screens as discord.py's arguments: classic messages, Components V2 and modals."""

import io
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import discord
from discord import ui

from bot.screens import markup
from bot.screens.screen import Button, Component, Menu, Modal, Picker, Reply, Screen, TextBox, in_rows
from bot.screens.text import TEXT_LIMIT, clipped, lines


def screen_of(reply: Reply) -> Screen:
    return reply if isinstance(reply, Screen) else Screen(markup.shown(reply))


def to_send(screen: Screen, *, dm: bool = False) -> dict[str, Any]:
    screen = _without_missing(screen)
    files = {"files": _uploads(screen)} if screen.files else {}
    if screen.picture_first and not (dm or screen.pings or screen.role_pings):
        return _v2(screen, {}) | files
    return _classic(screen) | {"suppress_embeds": True} | files


def to_edit(screen: Screen, *, v2: bool = False, old: discord.Message | None = None) -> dict[str, Any]:
    screen = _without_missing(screen)
    files = {} if screen.files is None else {"attachments": _uploads(screen)}
    if v2:
        return (
            _v2(screen, _pictures_in(old) if old and screen.files is None else {}) | {"content": None} | files
        )
    return _classic(screen) | files


def to_modal(modal: Modal) -> ui.Modal:
    form = ui.Modal(title=clipped(modal.title, 45), custom_id=modal.custom_id)
    for field in modal.fields:
        if isinstance(field, TextBox):
            # A placeholder is hidden by a value, so the hint then goes above the box.
            hint = clipped(field.hint, 100) or None
            box: ui.TextInput[Any] = ui.TextInput(
                custom_id=field.key,
                style=discord.TextStyle.short if field.length <= 100 else discord.TextStyle.paragraph,
                default=field.value or None,
                placeholder=None if field.value else hint,
                required=field.required,
                max_length=field.length,
            )
            form.add_item(
                ui.Label(
                    text=clipped(field.label, 45), description=hint if field.value else None, component=box
                )
            )
        else:
            form.add_item(ui.Label(text=clipped(field.placeholder, 45), component=_select(field)))
    form.stop()
    return form


def _without_missing(screen: Screen) -> Screen:
    if not screen.files:
        return screen
    notes = (f"-# {file.missing}" for file in screen.files if file.missing)
    return replace(screen, text=lines(screen.text, *notes), files=[f for f in screen.files if not f.missing])


def _classic(screen: Screen) -> dict[str, Any]:
    view, seen = ui.View(timeout=None), set[str]()
    rows = [*in_rows([section.button for section in screen.sections]), *filter(None, screen.rows)]
    for number, row in enumerate(rows):
        for component in row:
            item = _item(component, seen)
            item.row = number
            view.add_item(item)
    text = lines(screen.text, *(section.text for section in screen.sections))
    return {"content": clipped(text, TEXT_LIMIT)} | _with_view(screen, view)


def _v2(screen: Screen, kept: Mapping[str, str | None]) -> dict[str, Any]:
    view, seen = ui.LayoutView(timeout=None), set[str]()
    files = {f"attachment://{file.name}": file.alt for file in screen.files or ()}
    pictures = {**kept, **{url: alt for url, alt in files.items() if url.endswith((".png", ".gif", ".webp"))}}
    if pictures:
        shown = (discord.MediaGalleryItem(url, description=_alt(alt)) for url, alt in pictures.items())
        view.add_item(ui.MediaGallery(*shown))
    if screen.text:
        view.add_item(ui.TextDisplay(clipped(screen.text, TEXT_LIMIT)))
    for section in screen.sections:
        text = clipped(section.text, TEXT_LIMIT // len(screen.sections))
        view.add_item(ui.Section(text, accessory=_item(section.button, seen)))
    for url in files:
        if url not in pictures:
            view.add_item(ui.File(url))
    for row in filter(None, screen.rows):
        view.add_item(ui.ActionRow(*(_item(component, seen) for component in row)))
    return _with_view(screen, view)


def _with_view(screen: Screen, view: ui.View | ui.LayoutView) -> dict[str, Any]:
    # A stopped view is never stored: taps are routed by their ids alone.
    view.stop()
    users, roles = ([discord.Object(one) for one in ids] for ids in (screen.pings, screen.role_pings))
    mentions = discord.AllowedMentions(everyone=False, users=users, roles=roles, replied_user=False)
    return {"view": view, "allowed_mentions": mentions}


def _pictures_in(message: discord.Message) -> dict[str, str | None]:
    if not message.flags.components_v2:
        return {f"attachment://{one.filename}": one.description for one in message.attachments}
    galleries = (one for one in message.components if isinstance(one, discord.MediaGalleryComponent))
    return {item.media.url: item.description for gallery in galleries for item in gallery.items}


def _uploads(screen: Screen) -> Sequence[discord.File]:
    return [discord.File(io.BytesIO(f.data), f.name, description=_alt(f.alt)) for f in screen.files or ()]


def _alt(text: str | None) -> str | None:
    return text and clipped(text, 1024)


def _item(component: Component, seen: set[str]) -> ui.Item[Any]:
    # Two buttons may do the same thing, but Discord wants their ids to differ.
    while component.custom_id in seen:
        component = replace(component, custom_id=f"~{component.custom_id}")
    seen.add(component.custom_id)
    if isinstance(component, Button):
        styles = discord.ButtonStyle
        style = styles.success if component.highlight else styles.danger if component.danger else styles.grey
        label = clipped(component.label, 80)
        return ui.Button(label=label, custom_id=component.custom_id, style=style, disabled=component.off)
    return _select(component) if isinstance(component, Menu) else _picker(component)


def _select(menu: Menu) -> ui.Select[Any]:
    options = [
        discord.SelectOption(
            label=clipped(option.label, 100),
            value=option.key,
            description=clipped(option.detail, 100) or None,
            default=option.key in menu.chosen,
        )
        for option in menu.options
    ]
    return ui.Select(
        custom_id=menu.custom_id,
        placeholder=clipped(menu.placeholder, 150),
        options=options,
        min_values=menu.least,
        max_values=min(menu.most, len(options)),
        required=bool(menu.least),
    )


def _picker(picker: Picker) -> ui.Item[Any]:
    common: dict[str, Any] = {
        "custom_id": picker.custom_id,
        "placeholder": clipped(picker.placeholder, 150),
        "min_values": picker.least,
        "default_values": [discord.Object(one) for one in picker.chosen],
    }
    if picker.of == "channels":
        return ui.ChannelSelect(channel_types=[discord.ChannelType.text, discord.ChannelType.news], **common)
    return ui.RoleSelect(**common) if picker.of == "roles" else ui.UserSelect(**common)
