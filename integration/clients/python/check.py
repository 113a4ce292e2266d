import json
from os import environ
from pathlib import Path

from pdfquarry_client import Client, PdfquarryError

files = Path(environ["FILES"])
report = files / "report.pdf"
client = Client(environ["SERVER"], token="sesame")


def error_of(call):
    try:
        call()
    except PdfquarryError as error:
        return f"{error.code} {error.status}"


match = client.search(report, "the", whole_word=True)[0]
field = client.fields(files / "form.pdf")[0]
scan = client.send("markdown", files / "scan.pdf", ocr=False, pages=None, password=None)
seen = {
    "summary": [scan.page_count, scan.warnings, len(client.send("text", report).warnings)],
    "markdown": client.markdown(str(report), inline_styles=False),
    "word": client.extract(report.read_bytes())["pages"][0]["blocks"][0]["lines"][0]["words"][0]["x1"],
    "rows": client.tables(report)[0]["rows"],
    "chunkPages": [chunk["boxes"][0]["page"] for chunk in client.chunks(report, size=400)],
    "match": [match["page"], match["top"], match["context"]],
    "streamed": [page["number"] for page in client.pages(report)],
    "field": [field["name"], field["value"]],
    "unlocked": client.text(files / "locked.pdf", password=environ["PASSWORD"]),
    "total": client.records(files / "invoice.pdf", "invoice")[0]["fields"]["total"],
    "png": client.convert("image", report, dpi=20.5)[1:4].decode(),
    "errors": [
        error_of(lambda: client.text(files / "locked.pdf")),
        error_of(lambda: list(client.pages(files / "endless.pdf"))),
        error_of(lambda: client.text(bytes(20_000_000))),
        error_of(lambda: Client(environ["SERVER"]).text(report)),
        error_of(lambda: Client(environ["FULL_SERVER"], retries=1).text(report)),
    ],
}
print(json.dumps(seen))
