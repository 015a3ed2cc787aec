"""Names the formats that are given for a table, and are none."""

import re

from kith.core.errors import Invalid

_OPENING = 4096
_FORMATS = {
    rb"PK\x03\x04": "a zip archive, or a workbook whose name does not end in .xlsx",
    rb"\xd0\xcf\x11\xe0": "an Office 97 file whose name does not end in .xls",
    rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd|7z\xbc\xaf": "compressed",
    rb"%PDF": "a PDF",
    rb"SQLite format": "a SQLite database",
    rb"PAR1": "Parquet",
    rb"\x89PNG|\xff\xd8\xff": "an image",
    rb"\{\\rtf": "RTF",
    rb"(?i:BEGIN:VCAL)": "iCalendar",
    rb"<[?!A-Za-z][^>,]*>\s*<": "XML or HTML",
    rb"(?:version: 1\s+|#.*\s+)*+dn::? ": "LDIF",
    rb"(?:(?:--|/\*|SET |BEGIN|PRAGMA|DROP ).*\s+)*+(?:INSERT INTO|CREATE TABLE) ": "SQL",
    rb"\[\s*[{\]\[]": "a JSON array, which `jq -c '.[]'` turns into JSON Lines",
    rb"\{\s*\n": "JSON over several lines, which `jq -c` puts on one",
    rb"(?![^\0]*?^[^:=\n]*[,;\t|])(?:\s*+(?:---|#.*|\[.*\]|(?:- )?[\w-]+(?::| ?=).*)\r?$){3}": "YAML or the like",
}
_START = rb"(?:\xef\xbb\xbf)?+\s*+(?!(?i:BEGIN:VCARD))(?:%s)"
_NAMES = {re.compile(_START % start, re.MULTILINE): name for start, name in _FORMATS.items()}


def refuse_other_formats(data: bytes) -> None:
    for start, name in _NAMES.items():
        if start.match(data[:_OPENING]):
            raise Invalid(f"The file is {name}. Records are read from CSV, workbooks, vCard and JSON Lines.")
