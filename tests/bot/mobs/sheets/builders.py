"""Spreadsheets made to order, among them small ones that hold a great deal."""

import csv
import io
import zipfile
from pathlib import Path

from bot.runtime import spreadsheets

SAMPLE = Path(__file__).with_name("mob.csv").read_bytes()
ROWS = list(csv.reader(SAMPLE.decode().splitlines()))
TAB = "xl/worksheets/sheet1.xml"
with zipfile.ZipFile(io.BytesIO(spreadsheets.write_xlsx(ROWS, "Mob"))) as _book:
    PARTS = {name: _book.read(name) for name in _book.namelist()}


def as_csv(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue().encode()


def rebuilt(changed):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, part in (PARTS | changed).items():
            archive.writestr(name, part)
    return file.getvalue()


def with_rows(rows, **more):
    head = b'<worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"><sheetData>'
    return rebuilt({TAB: head + rows + b"</sheetData></worksheet>"} | more)


def one_text_in_every_cell():
    kind = b"application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
    named = b'<Override PartName="/xl/sharedStrings.xml" ContentType="%s"/></Types>' % kind
    text = b'<sst xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"><si><t>%s</t></si></sst>'
    return with_rows(
        (b"<row>" + b'<c t="s"><v>0</v></c>' * 100 + b"</row>") * 100,
        **{
            "xl/sharedStrings.xml": text % (b"a " * 16383),
            "[Content_Types].xml": PARTS["[Content_Types].xml"].replace(b"</Types>", named),
        },
    )


def repeated_skills():
    return as_csv([["Type", "Skills"], *[["Boy", "100 Taktiks," * 80]] * 24])
