"""A small party, and workbooks made of such rows."""

import io
import zipfile
from html import escape

PARTY = [
    line.split(",")
    for line in (
        "Name,Body,Agility,Mind,Awareness,Soul,Stamina,Melee,Athletics,Notes",
        "Ásta,4,2,2,3,2,14,3,2,Owes a debt",
        "Renée,2,4,2,4,2,9,1,,Keeps bees",
        "<b>R&D</b>,3,3,2,2,4,11,,1,",
    )
]
_MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
_LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_PARTS = (
    '<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">{}</Relationships>'
)


def as_csv(rows, encoding="utf-8"):
    return "".join(",".join(row) + "\n" for row in rows).encode(encoding)


def as_xlsx(sheets, hidden=()):
    packed, listed, links = io.BytesIO(), "", ""
    with zipfile.ZipFile(packed, "w") as book:
        for at, (name, rows) in enumerate(sheets.items(), 1):
            state = "hidden" if name in hidden else "visible"
            listed += f'<sheet name="{escape(name)}" sheetId="{at}" state="{state}" r:id="s{at}"/>'
            links += f'<Relationship Id="s{at}" Type="{_LINKS}/worksheet" Target="worksheets/{at}.xml"/>'
            lines = (
                "".join(f'<c t="inlineStr"><is><t>{escape(cell)}</t></is></c>' for cell in row)
                for row in rows
            )
            cells = "".join(f"<row>{line}</row>" for line in lines)
            book.writestr(
                f"xl/worksheets/{at}.xml", f"<worksheet {_MAIN}><sheetData>{cells}</sheetData></worksheet>"
            )
        book.writestr(
            "xl/workbook.xml", f'<workbook {_MAIN} xmlns:r="{_LINKS}"><sheets>{listed}</sheets></workbook>'
        )
        book.writestr("xl/_rels/workbook.xml.rels", _PARTS.format(links))
        main = f'<Relationship Id="b" Type="{_LINKS}/officeDocument" Target="xl/workbook.xml"/>'
        book.writestr("_rels/.rels", _PARTS.format(main))
    return packed.getvalue()


def retitled(**titles):
    return [[titles.get(title, title) for title in PARTY[0]], *PARTY[1:]]


def turned(rows):
    return [list(column) for column in zip(*rows, strict=True)]
