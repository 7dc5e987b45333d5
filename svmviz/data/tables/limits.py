"""How large a table may be, and the error that every fault of a table raises."""

MAX_BYTES = 10_000_000
MAX_UNPACKED_BYTES = 60_000_000  # of an xlsx file
MAX_ROWS = 50_000
MAX_COLUMNS = 1_000
MAX_CELLS = 1_000_000
# Room for a header, titles and a label column beside a table that is at the limit.
SPARE = 20


class TableError(ValueError):
    """The message names the cause, and is for the user."""


class UnclearDecimalMark(TableError):
    """The user must say whether 1,234 is more than a thousand."""


def check_shape(rows: int, columns: int, spare: int = 0) -> None:
    if rows > MAX_ROWS + spare:
        raise TableError(f"The table has more than {MAX_ROWS:,} rows, which is the limit.")
    if columns > MAX_COLUMNS:
        raise TableError(f"The table has more than {MAX_COLUMNS:,} columns, which is the limit.")
    if (rows - spare) * columns > MAX_CELLS:
        raise TableError(f"The table has more than {MAX_CELLS:,} cells, which is the limit.")


def quoted(text: str) -> str:
    """A user's text, short and on one line, for a message."""
    shown = "".join(c if c.isprintable() else " " for c in text[:41])
    return f"“{shown[:39]}…”" if len(shown) > 40 else f"“{shown}”"


def listed(texts: list[str], most: int = 8) -> str:
    more = f" and {len(texts) - most:,} more" if len(texts) > most else ""
    return ", ".join(map(quoted, texts[:most])) + more
