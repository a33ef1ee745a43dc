"""From text to words."""

from __future__ import annotations

import re
import unicodedata

from ..errors import PurenbError, brief

# For ASCII text one table does it all: it lowers letters and turns separators into spaces.
_ASCII = bytes(ord(c.lower() if c.isalnum() or c == "_" else " ") for c in map(chr, range(256)))


def words(text: str) -> list[str]:
    """The lower-cased runs of letters, marks, digits and underscores, after NFC.

    >>> words("Don't WAIT: café_2 is open!")
    ['don', 't', 'wait', 'café_2', 'is', 'open']
    """
    if not isinstance(text, str):
        raise PurenbError(f"words takes a str, not {brief(text)}; decode or convert it first")
    if text.isascii():
        return text.encode().translate(_ASCII).decode().split()
    return re.sub(r"[^\w\s]", _mark_or_space, unicodedata.normalize("NFC", text)).lower().split()


def _mark_or_space(match: re.Match[str]) -> str:
    # Marks are the vowels of many scripts, yet \w leaves them out.
    return match[0] if unicodedata.category(match[0]).startswith("M") else " "
