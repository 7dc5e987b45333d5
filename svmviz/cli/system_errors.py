"""What every command says when a file cannot be read or written."""

import errno

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT)


def in_words(error: OSError) -> str:
    """The file, if it is known, and the cause."""
    if error.errno in _NO_ROOM:
        cause = "The disk is full. Make room on it, and run the command again."
    else:
        cause = f"{error.strerror}." if error.strerror else str(error)
    return f"{error.filename}: {cause}" if error.filename else cause
