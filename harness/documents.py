"""Makes files of each kind that `kith sync` reads."""

import io
import json
import textwrap
import zipfile
from email.message import EmailMessage
from xml.sax.saxutils import escape

_WORD = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
_PICTURE = b"q 99 0 0 99 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID \x80 EI Q"


def pdf(*pages, trailer=b""):
    """Each page is its text, or None for one that holds only a picture."""
    font = b"<< /Font << /F << /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >> >> >>"
    kids = b" ".join(b"%d 0 R" % (3 + 2 * n) for n in range(len(pages)))
    objects = [b"<< /Type /Catalog /Pages 2 0 R >>", b"<< /Type /Pages /Kids [%s] /Count %d >>" % (kids, len(pages))]
    for text in pages:
        lines = b" ".join(
            b"<%s> '" % line.encode("cp1252", "ignore").hex().encode() for line in textwrap.wrap(text or "", 90)
        )
        drawn = _PICTURE if text is None else b"BT /F 10 Tf 12 TL 50 800 Td %s ET" % lines
        page = b"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] /Resources %s /Contents %d 0 R >>"
        objects += [page % (font, len(objects) + 2), b"<< /Length %d >>\nstream\n%s\nendstream" % (len(drawn), drawn)]
    file, index = b"%PDF-1.4\n", b"xref\n0 %d\n0000000000 65535 f \n" % (len(objects) + 1)
    for number, each in enumerate(objects, 1):
        index += b"%010d 00000 n \n" % len(file)
        file += b"%d 0 obj\n%s\nendobj\n" % (number, each)
    end = b"trailer\n<< /Root 1 0 R /Size %d %s >>\nstartxref\n%d\n%%%%EOF\n" % (len(objects) + 1, trailer, len(file))
    return file + index + end


def word(sections):
    """Each heading, with the paragraphs under it. As in Word's own files, a paragraph has many runs."""

    def paragraph(text, style=""):
        runs = "".join(
            f'<w:r><w:t xml:space="preserve">{escape(text[at : at + 60])}</w:t></w:r>' for at in range(0, len(text), 60)
        )
        return f"<w:p><w:pPr>{style}</w:pPr>{runs}</w:p>"

    body = "".join(
        paragraph(heading, '<w:pStyle w:val="Heading1"/>') + "".join(map(paragraph, text.split("\n\n")))
        for heading, text in sections.items()
    )
    # Word saves a list of some 375 styles that a document could use.
    unused = "".join(f'<w:lsdException w:name="Style {n}" w:uiPriority="{n}" w:qFormat="1"/>' for n in range(375))
    heading = '<w:style w:type="paragraph" w:styleId="Heading1"><w:name w:val="heading 1"/></w:style>'
    return archive(
        {
            "word/document.xml": f"<w:document {_WORD}><w:body>{body}</w:body></w:document>",
            "word/styles.xml": f"<w:styles {_WORD}><w:latentStyles>{unused}</w:latentStyles>{heading}</w:styles>",
        }
    )


def mail(body, subtype="plain", **headers):
    made = EmailMessage()
    for name, value in headers.items():
        made[name.replace("_", "-")] = value
    made.set_content(body, subtype)
    return made


def mbox(*mails):
    return b"".join(b"From ann@acme.test Mon Mar  2 09:00:00 2026\n" + bytes(each) + b"\n" for each in mails)


def archive(files):
    with zipfile.ZipFile(made := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as opened:
        for name, held in files.items():
            opened.writestr(name, _bytes(held))
    return made.getvalue()


def write(folder, files):
    for name, held in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(_bytes(held))


def _bytes(held):
    if isinstance(held, list | dict):
        held = json.dumps(held)
    return held.encode() if isinstance(held, str) else bytes(held)
