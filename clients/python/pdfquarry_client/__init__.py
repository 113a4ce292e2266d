"""A client for `pdfquarry serve`."""

import json
import re
import time
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from http.client import HTTPResponse
from os import PathLike
from pathlib import Path
from typing import Unpack
from urllib.error import HTTPError
from urllib.parse import quote, urlencode
from urllib.request import ProxyHandler, Request, build_opener

from .shapes import Chunk, DocumentRecord, Field, Match, Options, Result, StreamedPage, Table

__all__ = ["Client", "PdfquarryError", "Response"]

Pdf = bytes | str | PathLike[str]
"""The bytes of a PDF, or its path on this machine."""

_BUSY = 503


class PdfquarryError(Exception):
    """`code` is stable, such as PASSWORD_REQUIRED or BUSY."""

    def __init__(self, code: str, message: str, status: int):
        super().__init__(code, message, status)
        self.code, self.message, self.status = code, message, status

    def __str__(self) -> str:
        return f"{self.code}: {self.message}"


@dataclass(frozen=True)
class Response:
    """`warnings` holds codes such as NEEDS_OCR. `page_count` is None for ndjson."""

    body: bytes
    page_count: int | None
    warnings: list[str]


class Client:
    """A request that finds the server full is tried again `retries` times, a second apart."""

    def __init__(
        self,
        url: str = "http://127.0.0.1:8741",
        *,
        token: str | None = None,
        timeout: float | None = None,
        retries: int = 5,
    ):
        self._url, self._token, self._timeout, self._retries = url.rstrip("/"), token, timeout, retries
        # urllib would send even loopback requests to the proxy that the environment names.
        self._opener = build_opener(ProxyHandler({}))

    def markdown(self, pdf: Pdf, **options: Unpack[Options]) -> str:
        return self.convert("markdown", pdf, **options).decode()

    def text(self, pdf: Pdf, **options: Unpack[Options]) -> str:
        return self.convert("text", pdf, **options).decode()

    def extract(self, pdf: Pdf, **options: Unpack[Options]) -> Result:
        return json.loads(self.convert("json", pdf, **options))

    def tables(self, pdf: Pdf, **options: Unpack[Options]) -> list[Table]:
        return json.loads(self.convert("tables", pdf, **options))

    def chunks(self, pdf: Pdf, **options: Unpack[Options]) -> list[Chunk]:
        return json.loads(self.convert("chunks", pdf, **options))

    def fields(self, pdf: Pdf, **options: Unpack[Options]) -> list[Field]:
        return json.loads(self.convert("fields", pdf, **options))

    def records(self, pdf: Pdf, template: str | dict, **options: Unpack[Options]) -> list[DocumentRecord]:
        """`template` is "invoice", "statement" or a template."""
        text = template if isinstance(template, str) else json.dumps(template, separators=(",", ":"))
        with self._post("records", pdf, {**options, "template": text}) as response:
            return json.load(response)

    def search(self, pdf: Pdf, query: str, **options: Unpack[Options]) -> list[Match]:
        with self._post("search", pdf, {**options, "query": query}) as response:
            return json.load(response)

    def pages(self, pdf: Pdf, **options: Unpack[Options]) -> Iterator[StreamedPage]:
        """Yields each page as soon as the server has read it."""
        with self._post("ndjson", pdf, options) as response:
            # Unlike iterating over the lines, read1 raises when the stream is cut short.
            pending = bytearray()
            while data := response.read1():
                pending += data
                if b"\n" not in data:
                    continue
                *lines, pending = pending.split(b"\n")
                for page in map(json.loads, lines):
                    if "error" in page:
                        raise PdfquarryError(**page["error"], status=response.status)
                    yield page

    def convert(self, operation: str, pdf: Pdf, **options: Unpack[Options]) -> bytes:
        """The response body of any operation, such as html, xlsx or image."""
        return self.send(operation, pdf, **options).body

    def send(self, operation: str, pdf: Pdf, **options: Unpack[Options]) -> Response:
        """The response body of any operation, with the document's page count and warning codes."""
        with self._post(operation, pdf, options) as response:
            page_count = response.headers["Pdfquarry-Page-Count"]
            codes = response.headers["Pdfquarry-Warnings"]
            return Response(response.read(), int(page_count) if page_count else None, codes.split(",") if codes else [])

    def _post(self, operation: str, pdf: Pdf, options: Mapping[str, object]) -> HTTPResponse:
        given = {_to_camel_case(name): value for name, value in options.items() if value is not None}
        headers = {"Content-Type": "application/pdf"}
        if "password" in given:
            headers["Pdfquarry-Password"] = quote(str(given.pop("password")), safe="")
        if self._token:
            headers["Authorization"] = f"Bearer {self._token}"
        body = Path(pdf).read_bytes() if isinstance(pdf, (str, PathLike)) else pdf
        request = Request(f"{self._url}/v1/{operation}?{urlencode(given)}", body, headers)
        retries = self._retries
        while True:
            try:
                return self._opener.open(request, timeout=self._timeout)
            except HTTPError as error:
                with error:
                    if error.code != _BUSY or retries <= 0:
                        raise _parse_error(error) from None
            retries -= 1
            time.sleep(1)


def _to_camel_case(name: str) -> str:
    return re.sub(r"_(.)", lambda match: match[1].upper(), name)


def _parse_error(error: HTTPError) -> PdfquarryError:
    try:
        return PdfquarryError(**json.load(error)["error"], status=error.code)
    except (ValueError, KeyError, TypeError):
        return PdfquarryError("HTTP_ERROR", f"status {error.code}", error.code)
