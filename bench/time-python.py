"""Times one job in this process: python time-python.py JOB ROUNDS FILE...

Prints, for each file, the milliseconds of each round.
"""
import io, json, logging, sys, time
from pathlib import Path

logging.disable(logging.WARNING)
job, rounds, *files = sys.argv[1:]
tool, task = job.split()


def search(page):
    text = page.get_textpage()
    searcher = text.search("the")
    while found := searcher.get_next():
        [text.get_rect(i) for i in range(text.count_rects(*found))]


def chars(page):
    text = page.get_textpage()
    return text.get_text_range(), [text.get_charbox(i, loose=True) for i in range(text.count_chars())]


if tool == "pdfium":
    import pypdfium2

    read = {
        "open": None,
        "text": lambda page: page.get_textpage().get_text_range(),
        "chars": chars,
        "search": search,
        "images": lambda page: [i.get_metadata() for i in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])],
        "render": lambda page: page.render(scale=2),
    }[task]

    def run(data):
        with pypdfium2.PdfDocument(data) as pdf:
            for page in pdf if read else []:
                read(page)
                page.close()

else:
    import pdfplumber

    def run(data):
        with pdfplumber.open(io.BytesIO(data)) as pdf:
            for page in pdf.pages:
                page.chars if task == "chars" else page.extract_tables()


times = [[] for _ in files]
for _ in range(int(rounds)):
    for index, file in enumerate(files):
        data, start = Path(file).read_bytes(), time.perf_counter()
        run(data)
        times[index].append((time.perf_counter() - start) * 1000)
print(json.dumps(times))
