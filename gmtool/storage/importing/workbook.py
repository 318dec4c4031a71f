"""xlsx, xlsb, xls and ods files."""

import io
import re
import zipfile

from python_calamine import CalamineWorkbook, CellError, SheetMetadata, SheetTypeEnum, SheetVisibleEnum

from gmtool.errors import Refusal
from gmtool.storage.importing.grid import Grid, filled_rows
from gmtool.storage.importing.workbook_size import WorkbookSize, check_archive

# An encrypted xlsx has a stream of this name, and an xls this record right after its first one.
_ENCRYPTED_STREAM = "EncryptedPackage".encode("utf-16-le")
_ENCRYPTED_XLS = re.compile(rb"\x09\x08\x10\x00\x00\x06\x05\x00.{12}(\x86\x00\x00\x00)?\x2f\x00", re.DOTALL)
_ODS_MANIFEST = "META-INF/manifest.xml"


def _has_password(content: bytes) -> bool:
    """calamine says so only for a file that it opens by its name."""
    if not content.startswith(b"PK"):
        return _ENCRYPTED_STREAM in content or bool(_ENCRYPTED_XLS.search(content))
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if _ODS_MANIFEST not in archive.namelist():
            return False
        with archive.open(_ODS_MANIFEST) as manifest:
            return b"encryption-data" in manifest.read(100_000)


def _text(value: object) -> str:
    if isinstance(value, CellError):
        return value.value
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def _grid(book: CalamineWorkbook, about: SheetMetadata, size: WorkbookSize) -> Grid:
    sheet = book.get_sheet_by_name(about.name, load_merged_cells=False)
    last_row, last_column = sheet.end or (0, 0)
    size.start_sheet()
    size.reach(last_row + 1, last_column + 1)
    rows = sheet.to_python(False, preserve_errors=True)
    hidden = about.visible != SheetVisibleEnum.Visible
    return Grid(about.name, lambda: filled_rows(list(map(_text, row)) for row in rows), hidden)


def workbook_grids(content: bytes) -> list[Grid]:
    try:
        if _has_password(content):
            raise Refusal(
                "it is protected by a password. Save a copy without one, or copy its cells and paste them."
            )
        if content.startswith(b"PK"):
            check_archive(content)
        book, size = CalamineWorkbook.from_filelike(io.BytesIO(content)), WorkbookSize()
        return [_grid(book, one, size) for one in book.sheets_metadata if one.typ == SheetTypeEnum.WorkSheet]
    except (Refusal, KeyboardInterrupt):
        raise
    # A panic in calamine is a BaseException, of a class that cannot be imported.
    except BaseException as error:
        cause = " ".join(str(error).split())[:100]
        raise Refusal(f"it is not a readable xlsx, xlsb, xls or ods workbook ({cause}).") from error
