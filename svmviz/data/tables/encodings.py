"""From bytes to text. A short table does not show its code page, so the user may name it."""

from typing import NamedTuple

from svmviz.data.tables.limits import TableError, quoted

# Those that the app offers, with their titles. The command takes any that Python has.
ENCODINGS = {
    "windows-1252": "Western European",
    "windows-1250": "Central European",
    "windows-1251": "Cyrillic",
    "koi8-r": "Cyrillic",
    "windows-1253": "Greek",
    "windows-1254": "Turkish",
    "windows-1255": "Hebrew",
    "windows-1256": "Arabic",
    "windows-1257": "Baltic",
    "windows-1258": "Vietnamese",
    "cp874": "Thai",
    "gbk": "Simplified Chinese",
    "big5": "Traditional Chinese",
    "cp932": "Japanese, Shift JIS",
    "euc-jp": "Japanese",
    "cp949": "Korean",
    "mac-roman": "Western European, old Mac",
    "cp850": "Western European, DOS",
    "utf-8": "Unicode",
}
# Windows-1252 leaves five bytes undefined, and Latin-1 none.
_ASSUMED = ["utf-8", "windows-1252", "iso-8859-1"]


class WrongEncoding(TableError):
    """The file is not in the encoding that the user named."""


class Decoded(NamedTuple):
    """A file's text, and the encoding that was assumed if that is not Unicode."""

    text: str
    assumed: str | None = None


def decoded(content: bytes, encoding: str | None) -> Decoded:
    """The text in this encoding. With None, it is Unicode or else Western European."""
    if encoding is not None:
        return Decoded(_decoded_as(content, encoding))
    from bs4 import UnicodeDammit  # slow to import

    found = UnicodeDammit(content, user_encodings=_ASSUMED)
    is_assumed = found.original_encoding in _ASSUMED[1:]
    return Decoded(found.unicode_markup or "", found.original_encoding if is_assumed else None)


def _decoded_as(content: bytes, encoding: str) -> str:
    try:
        return content.decode(encoding).removeprefix("\ufeff")
    except LookupError:
        raise WrongEncoding(
            f"There is no encoding {quoted(encoding)}. Try one of {', '.join(ENCODINGS)}."
        ) from None
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise WrongEncoding(f"Line {line} is not in {encoding}. Choose another encoding.") from None
