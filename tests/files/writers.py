"""Files in the binary formats, written by libraries other than the one that reads them."""

import io
import zipfile
from xml.sax.saxutils import escape

import numpy as np
import openpyxl
import scipy.io
import xlwt


def saved(write):
    file = io.BytesIO()
    write(file)
    return file.getvalue()


def zipped(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content, zipfile.ZIP_STORED if name == "mimetype" else None)
    return file.getvalue()


def rewritten(archive, replacements):
    """A zip archive with these replacements made in each of its parts."""
    source = zipfile.ZipFile(io.BytesIO(archive))
    parts = {name: source.read(name) for name in source.namelist()}
    for old, new in replacements.items():
        assert any(old in part for part in parts.values())
        parts = {name: part.replace(old, new) for name, part in parts.items()}
    return zipped(parts)


def workbook(*sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for number, rows in enumerate(sheets):
        sheet = book.create_sheet(f"sheet {number + 1}")
        for row in rows:
            sheet.append(row)
    return saved(book.save)


def strict_workbook(rows):
    usual, strict = b"http://schemas.openxmlformats.org/", b"http://purl.oclc.org/ooxml/"
    namespaces = {
        usual + b"spreadsheetml/2006/main": strict + b"spreadsheetml/main",
        usual + b"officeDocument/2006/relationships": strict + b"officeDocument/relationships",
    }
    return rewritten(workbook(rows), namespaces)


def xls(rows):
    book = xlwt.Workbook()
    sheet = book.add_sheet("sheet 1")
    for line, row in enumerate(rows):
        for position, value in enumerate(row):
            sheet.write(line, position, value)
    return saved(book.save)


def ods(rows, kind="spreadsheet"):
    def cell(value):
        if isinstance(value, str):
            text = f"<text:p>{escape(value)}</text:p>"
            return f'<table:table-cell office:value-type="string">{text}</table:table-cell>'
        return f'<table:table-cell office:value-type="float" office:value="{value}"/>'

    body = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
    # LibreOffice fills a sheet that has any formatting to its last row and column.
    body += (
        '<table:table-row table:number-rows-repeated="1048000">'
        '<table:table-cell table:number-columns-repeated="1024"/></table:table-row>'
    )
    namespaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text", "manifest")
    )
    return zipped(
        {
            "mimetype": f"application/vnd.oasis.opendocument.{kind}",
            "META-INF/manifest.xml": f"<manifest:manifest {namespaces}/>",
            "content.xml": f"<office:document-content {namespaces}><office:body>"
            f'<office:{kind}><table:table table:name="sheet 1">{body}</table:table></office:{kind}>'
            "</office:body></office:document-content>",
        }
    )


def npz(*unnamed, **arrays):
    return saved(lambda file: np.savez_compressed(file, *unnamed, **arrays))


def mat(**arrays):
    return saved(lambda file: scipy.io.savemat(file, arrays, do_compression=True))
