"""Calls the C library that lies beside this file."""

from __future__ import annotations

import json
from ctypes import CDLL, c_char_p, c_double, c_int32, c_void_p
from pathlib import Path
from typing import Any, Literal

ErrorCode = Literal["bad-value", "damaged-save", "later-format", "fault"]
_CODES: tuple[ErrorCode, ...] = ("bad-value", "damaged-save", "later-format", "fault")
_LIBRARY = CDLL(str(next(Path(__file__).parent.glob("*tightrope_adapt_c.*"))))
_LIBRARY.tightrope_error.restype = c_char_p

# What each function gives, where that is not a whole number.
for _type, _names in (
    (c_void_p, "new load resume walker_new walker_load"),
    (c_char_p, "id decision save walker_level walker_save"),
    (c_double, "chance"),
    (None, "free walker_free"),
):
    for _name in _names.split():
        getattr(_LIBRARY, f"tightrope_{_name}").restype = _type


class AdaptiveError(ValueError):
    """A call was refused, and changed nothing. The message says the cure."""

    def __init__(self, message: str, code: ErrorCode = "bad-value") -> None:
        super().__init__(message)
        self.code = code


class Handle:
    """One of the library's objects, which is freed along with this."""

    def __init__(self, kind: Literal["", "walker_"], maker: str, *texts: str) -> None:
        self._kind = kind
        self._free = getattr(_LIBRARY, f"tightrope_{kind}free")
        self._pointer = c_void_p(_call(kind + maker, *texts))

    def __del__(self) -> None:
        if hasattr(self, "_pointer"):
            self._free(self._pointer)

    def call(self, name: str, *arguments: int | str) -> Any:  # noqa: ANN401
        return _call(self._kind + name, self._pointer, *arguments)


def to_json(fields: dict[str, object]) -> str:
    """Leaves out each None. NumPy's numbers and arrays count as Python's."""
    try:
        given = {name: value for name, value in fields.items() if value is not None}
        return json.dumps(given, allow_nan=False, default=lambda it: it.tolist())
    except (AttributeError, TypeError, ValueError) as error:
        raise AdaptiveError(f"{error}; give finite numbers, texts, lists and dicts") from None


def _call(name: str, *arguments: int | str | c_void_p) -> Any:  # noqa: ANN401
    value = getattr(_LIBRARY, f"tightrope_{name}")(*map(_for_c, arguments))
    if status := _LIBRARY.tightrope_status():
        raise AdaptiveError(_LIBRARY.tightrope_error().decode(), _CODES[status - 1])
    return value.decode() if isinstance(value, bytes) else value


def _for_c(value: int | str | c_void_p) -> bytes | c_int32 | c_void_p:
    if isinstance(value, str):
        return value.encode(errors="replace").replace(b"\0", b"?")
    if isinstance(value, c_void_p):
        return value
    if not hasattr(value, "__index__"):
        raise AdaptiveError(
            f"{value!r:.40} will not do; give a save as text, or a level as its number or id"
        )
    return c_int32(value if -1 <= value < 2**31 else -1)
