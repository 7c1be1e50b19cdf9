"""Rows as a file to download: plain CSV, or the form that Excel reads in any language."""

import csv
import io
from collections.abc import Iterable, Iterator

from django.http import StreamingHttpResponse

#: The ``openapi_extra`` of a route that gives such a file.
AS_CSV = {"responses": {200: {"content": {"text/csv": {"schema": {"type": "string"}}}}}}

_FORMULA_SIGNS = tuple("=+-@＝＋－＠")


def download(rows: Iterable[Iterable[object]], name: str, *, excel: bool) -> StreamingHttpResponse:
    if not excel:
        return attachment(_lines(rows, ","), "text/csv; charset=utf-8", f"{name}.csv")
    # Excel parts UTF-8 at the comma or the semicolon of its language, but UTF-16 always at tabs.
    encoded = (line.encode("utf-16-le") for line in _lines(rows, "\t"))
    return attachment(encoded, "text/csv; charset=utf-16", f"{name}-excel.csv")


def attachment(parts: Iterable[str | bytes], content_type: str, name: str) -> StreamingHttpResponse:
    headers = {"Content-Disposition": f'attachment; filename="{name}"', "Cache-Control": "no-store"}
    return StreamingHttpResponse(parts, content_type=content_type, headers=headers)


def _lines(rows: Iterable[Iterable[object]], delimiter: str) -> Iterator[str]:
    """An apostrophe keeps a spreadsheet from running a name as a formula."""
    for index, cells in enumerate(rows):
        line = io.StringIO()
        csv.writer(line, delimiter=delimiter, quoting=csv.QUOTE_NONNUMERIC).writerow(
            f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA_SIGNS) else cell
            for cell in cells
        )
        # Without the byte order mark, Excel would misread accents.
        yield ("" if index else "\ufeff") + line.getvalue()
