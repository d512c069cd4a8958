"""Is a file that is built to exhaust a reader refused quickly, in less than 1 GB?

Each file is read in a process of its own, whose address space is capped at 1 GB. The figure is
that process's CPU time for the reading. Some files pass a limit, and the rest are nonsense that
fills the 10 MB allowed, or 200 MB of an export. It needs a system that can fork.

Then `arcani raid odds` is run on legal sites that are too large to solve, capped at 300 MB. The
figure is the CPU time of the whole command.

Name some files to run only those: `python -m benchmarks.hostile xlsx`.
"""

import base64
import io
import json
import multiprocessing
import resource
import subprocess
import sys
import time
import zipfile
import zlib
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from odf.namespaces import OFFICENS, TABLENS, TEXTNS
from openpyxl.xml.constants import REL_NS, SHARED_STRINGS, SHEET_MAIN_NS, XLSX

from arcani import limits
from arcani.chance.proofs import digest_of
from arcani.errors import Refused
from arcani.formats.orders import read_orders
from arcani.referee import verify
from arcani.referee.campaigns.record.differences import applied, difference
from benchmarks.large_sites import SITES
from benchmarks.samples import SAMPLES, as_source, crowded_view, short_game

CAP = 1024 * limits.MEGABYTE
TARGET_SECONDS = 5
SITE_CAP = 300 * limits.MEGABYTE
SITE_SECONDS = 3

_HEXES = 'orientation="hexagonal" tilewidth="8" tileheight="8" width="300" height="300"'
_JSON = '{"orientation": "hexagonal", "tilewidth": 8, "tileheight": 8, "width": 1, "height": 1, '
_MANIFEST = "META-INF/manifest.xml"
_LAUGHS = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))


def _filled(unit: str, head: str = "", tail: str = "") -> str:
    return head + unit * ((limits.FILE_BYTES - 1000) // len(unit.encode())) + tail


def _entities(root: str) -> str:
    return f'<!DOCTYPE {root} [<!ENTITY e0 "ha">{_LAUGHS}]><{root}>&e9;</{root}>'


def pack(parts: Mapping[str, str]) -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return data.getvalue()


def _ods_with(content: str) -> bytes:
    return pack({_MANIFEST: "<manifest/>", "content.xml": content})


def _ods(rows: str) -> bytes:
    sheet = f"<o:spreadsheet><table>{rows}</table></o:spreadsheet>"
    spaces = f'xmlns="{TABLENS}" xmlns:t="{TABLENS}" xmlns:o="{OFFICENS}" xmlns:x="{TEXTNS}"'
    return _ods_with(f"<o:document-content {spaces}><o:body>{sheet}</o:body></o:document-content>")


def _xlsx(
    rows: str, sheets: int = 1, strings: str = "", merged: str = "", styles: str = ""
) -> bytes:
    main = f'xmlns="{SHEET_MAIN_NS}"'
    listed = '<sheet name="a" sheetId="1" r:id="a"/>' * sheets
    return pack(
        {
            "[Content_Types].xml": (
                f'<Types><Override PartName="/xl/workbook.xml" ContentType="{XLSX}"/>'
                f'<Override PartName="/xl/t.xml" ContentType="{SHARED_STRINGS}"/></Types>'
            ),
            "xl/_rels/workbook.xml.rels": (
                '<R><Relationship Id="a" Type="worksheet" Target="s.xml"/></R>'
            ),
            "xl/workbook.xml": f'<w xmlns:r="{REL_NS}"><sheets>{listed}</sheets></w>',
            "xl/t.xml": f"<sst {main}>{strings}</sst>",
            "xl/styles.xml": f"<s {main}>{styles}</s>",
            "xl/s.xml": (
                f"<w {main}><sheetData>{rows}</sheetData><mergeCells>{merged}</mergeCells></w>"
            ),
        }
    )


def _zip_bomb(*, honest: bool) -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        with archive.open("content.xml", "w") as part:
            part.writelines(_megabytes(60 if honest else 1100))
        if not honest:
            archive.filelist[0].file_size = 100
        archive.writestr(_MANIFEST, "<manifest/>")
    return data.getvalue()


def _megabytes(count: int) -> Iterable[bytes]:
    return [b" " * limits.MEGABYTE] * count


def _layers(chunks: Iterable[bytes], count: int) -> str:
    packer = zlib.compressobj(1)
    data = base64.b64encode(b"".join(map(packer.compress, chunks)) + packer.flush()).decode()
    layer = f'<layer><data encoding="base64" compression="zlib">{data}</data></layer>'
    return f"<map {_HEXES}>{layer * count}</map>"


def _export(opening: str, unit: str) -> bytes:
    """A true export as far as the key that `opening` names, and then 200 MB of nonsense."""
    true = short_game()
    head = true[: true.index(b"\n" + opening.partition(":")[0].encode())] + opening.encode()
    return head + unit.encode() * (200 * limits.MEGABYTE // len(unit))


def _differing(change: object, turns: int) -> str:
    export = json.loads(short_game())
    return json.dumps(export | {"turns": [export["turns"][0] | {"difference": change}] * turns})


def _at_the_limits() -> str:
    """The values that take most memory, as many as the heading and a turn may each have."""
    junk = "[" + '{"a":"bc"},' * (limits.EXPORT_PART_VALUES // 3 - 50_000) + "0]"
    text = short_game().decode().replace('"name"', f'"junk": {junk}, "name"', 1)
    return text.replace('"bots"', f'"junk": {junk}, "bots"', 1)


def _padded() -> str:
    """Turns that are true but for one place told over and over, with every digest made anew."""
    export = json.loads(short_game())
    world = {key: part for key, part in export["first"].items() if key != "map"}
    padded, digest = world, export["digest"]
    padding: list[object] = []
    for turn in export["turns"][:2]:
        world = applied(world, turn["difference"])
        padding += world["places"][:1] * (limits.EXPORT_PART_VALUES // 15)
        before, padded = padded, world | {"places": padding + world["places"]}
        body = {key: turn[key] for key in turn.keys() - {"edits", "difference", "digest"}}
        digest = digest_of([digest, body | {"world": padded}])
        turn |= {"difference": difference(before, padded), "digest": digest}
    return json.dumps(export)


_ONE_LAYER = [b"\1\0\0\0" * 300 * 300]
_WORD = "<table-cell{}><x:p>a</x:p></table-cell>"
_ONE = "<row><c><v>1</v></c></row>"
_FAR = '<row><c r="XFD1"><v>1</v></c></row>'
_ALL = '<mergeCell ref="A1:XFD1048576"/>'
_MANY = ' t:number-{}-repeated="999999999"'

FILES: dict[str, tuple[str, Callable[[], str | bytes]]] = {
    "any: over 10 MB": ("roster, CSV", lambda: "a" * (limits.FILE_BYTES + 1)),
    "CSV: one row of commas": ("roster, CSV", partial(_filled, ",", "name\n")),
    "CSV: an open quotation": ("roster, CSV", partial(_filled, "a\n", 'name\n"')),
    "CSV: empty rows": ("roster, CSV", partial(_filled, ",;\t|\n")),
    "CSV: wide rows": ("roster, CSV", partial(_filled, "a,b;c\td|" * 4000 + "\n")),
    "CSV: curly quotes": ("roster, CSV", partial(_filled, "“a,", "name\n")),
    "CSV: mixed encodings": ("roster, CSV", lambda: b"\xe9\n" * (limits.FILE_BYTES // 2)),
    "xlsx: far cells": (
        "roster, xlsx",
        partial(_xlsx, _FAR * 999),
    ),
    "xlsx: one part, many sheets": ("roster, xlsx", lambda: _xlsx(" " * 2**20, sheets=9999)),
    "xlsx: millions of tags": ("roster, xlsx", lambda: _xlsx("<c/>" * 9_000_000)),
    "xlsx: cells up to the limit": (
        "roster, xlsx",
        lambda: _xlsx(f"<row>{'<c/>' * 399_000}</row>"),
    ),
    "xlsx: a vast merged cell": ("roster, xlsx", partial(_xlsx, _ONE * 999 + _FAR, merged=_ALL)),
    "xlsx: merged over and over": (
        "roster, xlsx",
        lambda: _xlsx(_ONE * 9999, merged=_ALL * 9999),
    ),
    "xlsx: endless strings": ("roster, xlsx", lambda: _xlsx("", strings="<si/>" * 99_000)),
    "xlsx: entities in strings": ("roster, xlsx", lambda: _xlsx("", strings=_entities("si"))),
    "xlsx: one long string, many cells": (
        "roster, xlsx",
        lambda: _xlsx(
            '<row><c t="s"><v>0</v></c></row>' * 50_000, strings=f"<si><t>{'a ' * 10**7}</t></si>"
        ),
    ),
    "xlsx: an endless number format": (
        "roster, xlsx",
        lambda: _xlsx(
            "", styles=f'<numFmts><numFmt numFmtId="200" formatCode="{"[" * 10**7}"/></numFmts>'
        ),
    ),
    "xlsx: a long namespace": (
        "roster, xlsx",
        lambda: _xlsx(f'<row xmlns="{"a" * 10**7}">{"<c/>" * 99_999}</row>'),
    ),
    "ods: cells up to the limit": (
        "roster, ods",
        lambda: _ods(f"<table-row>{'<table-cell/>' * 99_000}</table-row>"),
    ),
    "ods: millions of tags": ("roster, ods", lambda: _ods("<a/>" * 9_000_000)),
    "ods: rows up to the limit": (
        "roster, ods",
        partial(_ods, f'<table-row t:number-rows-repeated="99000">{_WORD.format("")}</table-row>'),
    ),
    "ods: a vast merged cell": (
        "roster, ods",
        partial(
            _ods,
            '<table-row t:number-rows-repeated="99999">'
            f"{_WORD.format(_MANY.format('rows').replace('repeated', 'spanned'))}</table-row>",
        ),
    ),
    "ods: endless spaces": (
        "roster, ods",
        partial(
            _ods,
            '<table-row><table-cell><x:p><x:s x:c="9999999999"/></x:p></table-cell></table-row>',
        ),
    ),
    "ods: compression bomb": ("roster, ods", partial(_zip_bomb, honest=True)),
    "ods: bomb that lies about its size": ("roster, ods", partial(_zip_bomb, honest=False)),
    "ods: entities": ("roster, ods", lambda: _ods_with(_entities("c"))),
    "ods: deep nesting": ("roster, ods", lambda: _ods("<a>" * 9999 + "</a>" * 9999)),
    "ods: repeated columns": (
        "roster, ods",
        partial(_ods, f"<table-row>{_WORD.format(_MANY.format('columns'))}</table-row>"),
    ),
    "ods: repeated rows": (
        "roster, ods",
        partial(_ods, f"<table-row{_MANY.format('rows')}>{_WORD.format('')}</table-row>"),
    ),
    "chart: one row of words": ("chart, grid", partial(_filled, "1 ")),
    "chart: endless rows": ("chart, grid", partial(_filled, "king,1/1\n", ",1\n", "kng,1/1")),
    "orders: endless lines": ("orders", partial(_filled, "a\n")),
    "orders: endless greetings": ("orders", partial(_filled, "hi\n", "", "a")),
    "orders: empty lines": ("orders", partial(_filled, "\n", "", "a")),
    "orders: one line": ("orders", partial(_filled, "*_", "a: ")),
    "orders: long lines": ("orders", partial(_filled, "on 1 " + "schrieb " * 490 + "\n")),
    "orders: nested mail": (
        "orders",
        lambda: (
            "Content-Type: multipart/mixed; boundary=b\n\n--b\n"
            + "Content-Type: message/rfc822\n\n" * 99_000
        ),
    ),
    "Text Mapper: far apart": ("Text Mapper", lambda: "01.01 a\n999999.999999 a"),
    "Text Mapper: a million hexes": (
        "Text Mapper",
        lambda: "".join(f"{n // 999}.{n % 999}\n" for n in range(10**6)),
    ),
    "Text Mapper: endless lines": ("Text Mapper", partial(_filled, "a\n")),
    "Text Mapper: open comments": ("Text Mapper", partial(_filled, "<!-- -->")),
    "TMX: entities": ("Tiled, CSV", partial(_entities, "map")),
    "TMX: deep nesting": (
        "Tiled, CSV",
        lambda: "<map>" + "<a>" * 100_000 + "</a>" * 100_000 + "</map>",
    ),
    "TMX: compression bomb": ("Tiled, CSV", lambda: _layers(_megabytes(1100), 1)),
    "TMX: thousands of layers": ("Tiled, CSV", partial(_layers, _ONE_LAYER, 2000)),
    "TMX: a hundred full layers": ("Tiled, CSV", partial(_layers, _ONE_LAYER, 100)),
    "TMX: endless objects": (
        "Tiled, CSV",
        partial(_filled, "<object/>", f"<map {_HEXES}><objectgroup>", "</objectgroup></map>"),
    ),
    "TMX: endless layers": (
        "Tiled, CSV",
        partial(_filled, "<layer/>", f"<map {_HEXES}>", "</map>"),
    ),
    "TMX: endless points": (
        "Tiled, CSV",
        partial(_filled, "1 ", f'<map {_HEXES}><a points="', '"/></map>'),
    ),
    "JSON: deep nesting": ("Tiled, JSON", lambda: '{"a":' * 100_000),
    "JSON: nested groups": ("Tiled, JSON", lambda: _JSON + '"layers": [{' * 300 + "}]" * 300 + "}"),
    "JSON: endless objects": (
        "Tiled, JSON",
        partial(_filled, "{},", _JSON + '"layers": [', "{}]}"),
    ),
    "JSON: endless faults": ("Tiled, JSON", partial(_filled, "1,", _JSON + '"layers": [', "1]}")),
    "TOML: deep nesting": ("scenario", lambda: "a = " + "[" * 100_000),
    "TOML: a deep key": ("scenario", partial(_filled, "a.", "", "a = 1")),
    "TOML: an endless number": ("scenario", partial(_filled, "9", "a = ")),
    "TOML: endless tables": ("scenario", partial(_filled, "[[places]]\n")),
    "TOML: endless faults": ("scenario", partial(_filled, "1,", "places = [", "]")),
    "TOML: a vast map": ("scenario", lambda: "[map]\ncolumns = 999999\nrows = 999999"),
    "TOML: unknown keys": ("scenario", lambda: "".join(f"k{n}=1\n" for n in range(10**6))),
    "rules: unknown keys": (
        "house rules",
        lambda: "[skirmish]\n" + "".join(f"k{n}=1\n" for n in range(10**6)),
    ),
    "rules: many unknown keys": (
        "house rules",
        lambda: "[skirmish]\n" + "".join(f"die.k{n}=1\nk{n}.a.b=1\n" for n in range(999)),
    ),
    "TOML: many faults": ("scenario", lambda: "places = [" + "1," * 490_000 + "]"),
    "export: deep nesting": ("export", lambda: "[" * 100_000),
    "export: endless lists": ("export", partial(_export, '"rules": [', "[],")),
    "export: endless objects": ("export", partial(_export, '"turns": [{"edits": [[', '{"a":{}},')),
    "export: endless texts": ("export", partial(_export, '"turns": [{"bots": [', '"ab",')),
    "export: one endless text": ("export", partial(_export, '"name": "\U0001f3b2', "a")),
    "export: endless space": ("export", partial(_export, '"turns": [', "\n")),
    "export: endless turns": (
        "export",
        partial(_export, '"turns": [', '{"edits":[],"digest":""},'),
    ),
    "export: endless edits": ("export", partial(_export, '"open": {"edits": [', '{"digest":""},')),
    "export: endless keys": ("export", partial(_export, '"turns": [{', '"a":1,')),
    "export: each part at its limit": ("export", _at_the_limits),
    "export: a difference that repeats": (
        "export",
        lambda: _differing({"characters": ["splice", *[[99, -99, []]] * 500_000]}, 1),
    ),
    "export: differences that swell": (
        "export",
        lambda: _differing({"places": ["splice", [0, 0, [[]] * 100_000]]}, 99),
    ),
    "export: a world padded past the limit": ("export", _padded),
}


def _capped(name: str) -> tuple[float, str | None]:
    reader, make = FILES[name]
    read = SAMPLES[reader].read
    if reader == "orders":
        read = partial(read_orders, view=crowded_view(10))
    elif reader == "export":
        read = verify
    source = as_source(make())
    resource.setrlimit(resource.RLIMIT_AS, (CAP, CAP))
    start = time.process_time()
    try:
        read(source)
    except Refused as refusal:
        return time.process_time() - start, refusal.problems[0].message
    return time.process_time() - start, None


def attempt(name: str) -> tuple[float, str | None]:
    """The CPU time, and the refusal if there was one. Running out of memory is an exception."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as pool:
        return pool.submit(_capped, name).result()


def _command(folder: str, words: str) -> tuple[float, "subprocess.CompletedProcess[str]"]:
    """Run a command within the sites' cap, and return its CPU time and what it said."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run(
        [sys.executable, "-m", "arcani", "--db", "arcani.db", *words.split()],
        cwd=folder,
        capture_output=True,
        text=True,
        timeout=60,
        preexec_fn=partial(resource.setrlimit, resource.RLIMIT_AS, (SITE_CAP, SITE_CAP)),
    )
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, done


def _solve_sites() -> None:
    print(f"The target for a site is an answer or a refusal within {SITE_SECONDS} s and 300 MB.")
    with TemporaryDirectory() as folder:
        Path(folder, "party.csv").write_text("name,language,pick lock,disguise\nAnn,Ferach,2,2\n")
        _command(folder, "roster import party party.csv")[1].check_returncode()
        for name, make in SITES.items():
            Path(folder, "site.toml").write_text(make())
            seconds, done = _command(
                folder, "raid odds --site site.toml --roster party --figure Ann"
            )
            sound = done.returncode == 0 or "too large to solve" in done.stderr
            verdict = "met" if sound and seconds <= SITE_SECONDS else "missed"
            said = done.stderr.strip() or "answered"
            print(f"site: {name:30} {seconds:5.2f} s {verdict:6} {said[:70]}", flush=True)


def main() -> None:
    print(f"The target is a refusal within {TARGET_SECONDS} s of CPU time and 1 GB.")
    for name in FILES:
        if sys.argv[1:] and not name.startswith(tuple(sys.argv[1:])):
            continue
        try:
            seconds, refusal = attempt(name)
        except (BrokenProcessPool, MemoryError):
            print(f"{name:36} out of memory, missed", flush=True)
            continue
        verdict = "met" if refusal and seconds <= TARGET_SECONDS else "missed"
        print(f"{name:36} {seconds:5.2f} s {verdict:6} {(refusal or 'accepted')[:70]}", flush=True)
    if not sys.argv[1:] or "site" in sys.argv:
        _solve_sites()


if __name__ == "__main__":
    main()
