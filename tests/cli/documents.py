"""Writes a PDF or a TIFF to standard output, for documents.md.

usage: documents.py pdf PAGE...
       documents.py tiff [OPTION...] PAGE...
       documents.py scan JPEG

A page is a text maze with # for its walls. A PDF may also have the pages `words`, `blank` and
`huge`. The options of a TIFF are `big` (BigTIFF, big-endian), `alpha`, `loop`, `thumbnail` (the
first page is one) and an orientation from 1 to 8.
"""

import struct
import sys
from pathlib import Path


def pdf_page(name: str) -> tuple[int, int, str]:
    if name == "words":
        lines = "(Find the way from one door to the other. Do not cross a wall.) ' " * 12
        return 420, 595, f"BT /F 36 Tf 60 500 Td (My Maze Book) Tj /F 11 Tf 18 TL {lines} ET"
    if name in ("blank", "huge"):
        return 420, 595 if name == "blank" else 14400, ""
    rows = Path(name).read_text().splitlines()
    walls = [f"{24 + 12 * x} {12 + 12 * (len(rows) - y)} 12 12 re"
             for y, row in enumerate(rows) for x, cell in enumerate(row) if cell == "#"]
    return 48 + 12 * len(rows[0]), 48 + 12 * len(rows), " ".join(walls) + " f"


def pdf(names: list[str]) -> bytes:
    kids = " ".join(f"{4 + 2 * i} 0 R" for i in range(len(names)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(names)}>>",
               "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>"]
    for width, height, drawing in map(pdf_page, names):
        objects.append(f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 {width} {height}]"
                       f"/Resources<</Font<</F 3 0 R>>>>/Contents {len(objects) + 2} 0 R>>")
        objects.append(f"<</Length {len(drawing)}>>\nstream\n{drawing}\nendstream")
    body, table = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, text in enumerate(objects, 1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{text}\nendobj\n"
    trailer = f"trailer\n<</Size {len(objects) + 1}/Root 1 0 R>>\nstartxref\n{len(body)}\n%%EOF\n"
    return (body + table + trailer).encode()


def stored_rows(name: str, orientation: int) -> list[str]:
    rows = Path(name).read_text().splitlines()
    if orientation > 4:
        rows = ["".join(column) for column in zip(*rows)]
    if orientation in (2, 3, 7, 8):
        rows = [row[::-1] for row in rows]
    return rows[::-1] if orientation in (3, 4, 6, 7) else rows


def tiff(words: list[str]) -> bytes:
    """Each page has its tags before its pixels, so that a cut file still has them."""
    is_big, has_alpha = "big" in words, "alpha" in words
    order, word, count = (">", "Q", "Q") if is_big else ("<", "I", "H")
    data = b"MM\0+\0\x08\0\0" if is_big else b"II*\0"
    size = len(data)
    orientation = next((int(text) for text in words if text.isdigit()), 1)
    wall, floor = (b"\0\0\0\xff", b"\0\0\0\0") if has_alpha else (b"\0", b"\xff")
    data += struct.pack(order + word, 2 * size)
    names = [text for text in words if text.endswith(".txt")]
    for index, name in enumerate(names):
        rows = stored_rows(name, orientation)
        pixels = b"".join(wall if cell == "#" else floor for cell in "".join(rows))
        tags = {254: int("thumbnail" in words and index == 0), 256: len(rows[0]), 257: len(rows),
                258: 8, 259: 1, 262: 2 if has_alpha else 1, 273: 0, 274: orientation,
                277: len(wall), 278: len(rows), 279: len(pixels)} | ({338: 2} if has_alpha else {})
        data += struct.pack(order + count, len(tags))
        tags[273] = len(data) + len(tags) * (4 + 2 * size) + size
        for tag, value in tags.items():
            data += struct.pack(f"{order}HH{word}H{size - 2}x", tag, 3, 1, value)
        after_last = 2 * size if "loop" in words else 0
        link = tags[273] + len(pixels) if index + 1 < len(names) else after_last
        data += struct.pack(order + word, link) + pixels
    return data


def scan(names: list[str]) -> bytes:
    """A TIFF of one strip, with the JPEG's tables stored apart from it."""
    jpeg = Path(names[0]).read_bytes()
    frame = jpeg.index(b"\xff\xc0")
    height, width = struct.unpack_from(">HH", jpeg, frame + 5)
    tables, strip = jpeg[:frame] + b"\xff\xd9", jpeg[:2] + jpeg[frame:]
    tags = {256: width, 257: height, 258: 8, 259: 7, 262: 6, 273: 8 + len(tables), 277: 3,
            279: len(strip)}
    entries = b"".join(struct.pack("<HHII", tag, 4, 1, value) for tag, value in tags.items())
    entries += struct.pack("<HHII", 347, 7, len(tables), 8)
    header = b"II*\0" + struct.pack("<I", 8 + len(tables + strip))
    return header + tables + strip + struct.pack("<H", len(tags) + 1) + entries + bytes(4)


def numbers(words: list[str]) -> bytes:
    """A TIFF of 3x2 numbers of a type as `struct` names it, with 7 for no data."""
    code = words[0]
    pixels = struct.pack(f"<6{code}", *map(float if code == "f" else int, words[1:]))
    tags = {256: 3, 257: 2, 258: 8 * struct.calcsize(code), 262: 1, 273: 8, 279: len(pixels),
            339: "Hhf".index(code) + 1}
    entries = b"".join(struct.pack("<HHII", tag, 3, 1, value) for tag, value in tags.items())
    entries += struct.pack("<HHI4s", 42113, 2, 2, b"7")
    header = b"II*\0" + struct.pack("<I", 8 + len(pixels))
    return header + pixels + struct.pack("<H", len(tags) + 1) + entries + bytes(4)


WRITERS = {"pdf": pdf, "tiff": tiff, "scan": scan, "numbers": numbers}
sys.stdout.buffer.write(WRITERS[sys.argv[1]](sys.argv[2:]))
