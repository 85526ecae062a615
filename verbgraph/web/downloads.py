"""Answers that a browser saves as files."""

import io
from collections.abc import Iterable, Iterator
from dataclasses import fields
from operator import attrgetter
from typing import Any, BinaryIO
from urllib.parse import quote

from fastapi import Request, Response
from fastapi.responses import StreamingResponse

import verbgraph
from verbgraph.querying.table import in_words
from verbgraph.row_text import workbook_bytes, write_rows
from verbgraph.web.failures import require_offered
from verbgraph.web.rendering import ROW_FORMATS

_CHUNK_BYTES = 1 << 20


def rows_download(request: Request, answer: verbgraph.Rows, stem: str) -> Response:
    """Send rows in the request's `format`, and with its `decimal` sign."""
    format, decimal = request.query_params["format"], request.query_params.get("decimal", "point")
    require_offered("format", format, ROW_FORMATS)
    require_offered("decimal sign", decimal, ("point", "comma"))
    if format != "json":
        answer = in_words(answer)
    if format == "xlsx":
        body = workbook_bytes(answer.columns, answer.rows)
    else:
        write_rows(text := io.StringIO(), answer.columns, answer.rows, format, decimal == "comma")
        # Without a byte order mark, a spreadsheet reads the file in the system's old code page.
        body = text.getvalue().encode("utf-8-sig" if format == "csv" else "utf-8")
    return Response(body, headers=_saved_as(f"{stem}.{format}"), media_type=ROW_FORMATS[format])


def records_download(request: Request, kind: Any, records: Iterable[Any], stem: str) -> Response:
    """Send instances of the dataclass `kind`, a row each."""
    columns = [field.name for field in fields(kind)]
    rows = list(map(attrgetter(*columns), records))
    return rows_download(request, verbgraph.Rows(columns, rows), stem)


def file_download(file: BinaryIO, name: str) -> Response:
    """Send an open temporary file, and close it, even if the client hangs up."""

    def chunks() -> Iterator[bytes]:
        with file:
            file.seek(0)
            while chunk := file.read(_CHUNK_BYTES):
                yield chunk

    headers = {**_saved_as(name), "content-length": str(file.seek(0, io.SEEK_END))}
    return StreamingResponse(chunks(), headers=headers, media_type="application/octet-stream")


def _saved_as(name: str) -> dict[str, str]:
    # curl reads only the first form, and only the second can hold every letter.
    spelt = quote(name)
    return {"content-disposition": f"attachment; filename=\"{spelt}\"; filename*=UTF-8''{spelt}"}
