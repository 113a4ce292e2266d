"""The main fields of what the server returns. Boxes are in points from the top left of the page."""

from typing import Any, NotRequired, TypedDict


class Box(TypedDict):
    x0: float
    top: float
    x1: float
    bottom: float


class PageBox(Box):
    page: int


class Word(Box):
    text: str


class Span(Word):
    font: str
    size: float
    bold: bool
    italic: bool


class Line(Word):
    spans: list[Span]
    words: list[Word]


class Block(Word):
    kind: str
    lines: list[Line]
    level: NotRequired[int]


class Cell(Word):
    row: int
    col: int
    rowSpan: int
    colSpan: int


class Table(PageBox):
    rows: list[list[str | None]]
    cells: list[Cell]
    headerRows: int
    confidence: float
    caption: str | None
    title: str | None
    units: str | None


class PdfWarning(TypedDict):
    code: str
    page: int | None
    message: str


class Page(TypedDict):
    number: int
    width: float
    height: float
    blocks: list[Block]
    tables: list[Table]


class StreamedPage(Page):
    warnings: list[PdfWarning]


class Result(TypedDict):
    formatVersion: int
    pageCount: int
    metadata: dict[str, Any]
    pages: list[Page]
    tables: list[Table]
    warnings: list[PdfWarning]


class Chunk(TypedDict):
    index: int
    text: str
    headings: list[str]
    pages: list[int]
    boxes: list[PageBox]


class Match(PageBox):
    text: str
    boxes: list[Box]
    context: str


class Field(TypedDict):
    name: str
    type: str
    value: Any
    label: str | None
    page: int | None


class RecordDiagnostic(TypedDict):
    code: str
    message: str
    fields: list[str]


class DocumentRecord(TypedDict):
    fields: dict[str, Any]
    rows: list[dict[str, Any]]
    sources: dict[str, Any]
    diagnostics: list[RecordDiagnostic]
    pages: list[int]
    warnings: list[PdfWarning]


class Options(TypedDict, total=False):
    """Each operation takes only the options that concern it."""

    password: str
    engine: str
    pages: str
    ocr: bool
    force_ocr: bool
    ocr_language: str
    furniture: bool
    inline_styles: bool
    images: bool
    table_style: str
    layout: bool
    chars: bool
    paths: bool
    pairs: bool
    checkboxes: bool
    fields: bool
    size: int
    overlap: int
    across_pages: bool
    regex: bool
    match_case: bool
    whole_word: bool
    max_results: int
    page: int
    dpi: float
