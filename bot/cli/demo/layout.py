"""Messages and forms as HTML, arranged as Discord's apps arrange them. It knows the parts that the bot sends."""

from collections.abc import Callable, Sequence
from html import escape
from io import BytesIO

from PIL import Image

from bot.cli.demo.markup import to_html
from bot.cli.demo.visitor import MENUS, Component, SeenMessage, Upload, Visitor

_ROW, _BUTTON, _TEXT_FIELD, _SECTION, _TEXT, _GALLERY, _FILE, _LABEL = 1, 2, 4, 9, 10, 12, 13, 18
_STYLES = {2: "grey", 3: "green", 4: "red"}
_PICTURES = (".png", ".gif", ".jpg", ".webp")


def _tag(name: str, look: str, inside: str = "", /, **attributes: object) -> str:
    """An attribute that is None or False is left out."""
    written = "".join(
        f' {key.replace("_", "-")}="{escape(str(value))}"'
        for key, value in attributes.items()
        if value is not None and value is not False
    )
    return f'<{name} class="{look}"{written}>' + ("" if name in ("img", "input") else f"{inside}</{name}>")


def _button(item: Component) -> str:
    look, label = f"button {_STYLES[item['style']]}", escape(item["label"])
    return _tag("button", look, label, data_tap=item["custom_id"], disabled=item.get("disabled"))


def _text_field(item: Component) -> str:
    return _tag(
        "textarea", "", escape(item.get("value") or ""), data_field=item["custom_id"],
        rows=1 if item["style"] == 1 else 4, placeholder=item.get("placeholder"),
        required=item.get("required", True), maxlength=item.get("max_length"),
    )  # fmt: skip


class MessageLayout:
    """`address` says where the browser finds an upload."""

    def __init__(self, visitor: Visitor, address: Callable[[Upload], str]) -> None:
        self._visitor, self._address = visitor, address
        self._names, self._now = visitor.names(), visitor.env.now()

    def message(self, post: SeenMessage) -> str:
        parts = [self._text(post.text)]
        if post.classic:
            parts += map(self._upload, post.uploads)
        parts.append(self._all(post.components, post.uploads))
        if post.private:
            parts.append(_tag("div", "only-you", "Only you can see this"))
        author = '<div class="avatar">S</div><div class="author">Speedboss <span>APP</span></div>'
        look = "message pinged" if self._visitor.member.mention in post.text else "message"
        body = _tag("div", "body", "".join(parts))
        return _tag("article", look, author + body, data_post=post.id, data_place=post.place)

    def form(self, form: Component) -> str:
        buttons = (
            '<button type="button" class="button grey" data-cancel>Cancel</button>'
            '<button class="button blue">Submit</button>'
        )
        heading = _tag("h2", "", escape(form["title"]))
        return _tag("form", "", heading + self._all(form["components"], ()) + _tag("div", "row end", buttons))

    def _text(self, text: str) -> str:
        return _tag("div", "text", to_html(text, self._names, self._now)) if text else ""

    def _upload(self, file: Upload, alt: str = "") -> str:
        if not file.name.endswith(_PICTURES):
            return _tag("a", "file", escape(file.name), href=self._address(file), download=file.name)
        # With its size known, the page does not move as it loads.
        width, height = Image.open(BytesIO(file.data)).size
        shape = f"--shape: {width / height:.4f}"
        return _tag("img", "picture", src=self._address(file), alt=alt or file.alt, style=shape)

    def _media(self, url: str, alt: str | None, uploads: Sequence[Upload]) -> str:
        name = url.partition("?")[0].rpartition("/")[2]
        return "".join(self._upload(file, alt or "") for file in uploads if file.name == name)

    def _all(self, components: Sequence[Component], uploads: Sequence[Upload]) -> str:
        return "".join(self._component(component, uploads) for component in components)

    def _component(self, item: Component, uploads: Sequence[Upload]) -> str:
        kind, children = item["type"], self._all(item.get("components", ()), uploads)
        if kind == _ROW:
            return _tag("div", "row", children)
        if kind == _BUTTON:
            return _button(item)
        if kind in MENUS:
            return self._menu(item)
        if kind == _TEXT:
            return self._text(item["content"])
        if kind == _SECTION:
            return _tag(
                "div", "section", _tag("div", "", children) + self._component(item["accessory"], uploads)
            )
        if kind == _GALLERY:
            shown = (self._media(i["media"]["url"], i.get("description"), uploads) for i in item["items"])
            return _tag("div", "gallery", "".join(shown))
        if kind == _FILE:
            return self._media(item["file"]["url"], None, uploads)
        if kind == _LABEL:
            heading = _tag("b", "", escape(item["label"])) + _tag(
                "small", "", escape(item.get("description") or "")
            )
            return _tag("div", "field", heading + self._component(item["component"], ()))
        if kind == _TEXT_FIELD:
            return _text_field(item)
        raise NotImplementedError(f"The demo cannot show a component of type {kind}.")

    def _options(self, item: Component) -> Sequence[Component]:
        chosen = [str(each["id"]) for each in item.get("default_values", ())]
        picks = self._visitor.choices(item["type"]).items()
        return item.get("options") or [
            {"label": h.name, "value": key, "default": key in chosen} for key, h in picks
        ]

    def _ticks(self, item: Component, several: bool) -> str:
        ticks = []
        for option in self._options(item):
            kind, detail = "checkbox" if several else "radio", escape(option.get("description") or "")
            tick = _tag("input", "", type=kind, value=option["value"], checked=option.get("default"))
            ticks.append(
                _tag(
                    "label",
                    "option",
                    tick + _tag("span", "", escape(option["label"]) + _tag("small", "", detail)),
                )
            )
        return "".join(ticks)

    def _menu(self, item: Component) -> str:
        several = item.get("max_values", 1) > 1
        chosen = ", ".join(escape(option["label"]) for option in self._options(item) if option.get("default"))
        summary = _tag(
            "summary", "" if chosen else "empty", chosen or escape(item.get("placeholder") or "Choose")
        )
        last = ""
        if several:
            last = _tag("button", "button blue", "Done", type="button", data_done="")
        elif chosen and item.get("min_values", 1) == 0:
            last = _tag("button", "button grey", "Clear", type="button", data_done="clear")
        options = _tag("div", "options", self._ticks(item, several) + last)
        return _tag(
            "details", "menu", summary + options, data_field=item["custom_id"],
            data_required=item.get("min_values", 1) > 0, inert=item.get("disabled"),
        )  # fmt: skip
