"""Reading a file as text."""

import codecs
import functools
import os
import stat
from typing import NamedTuple

import webencodings

from outline.errors import OutlineError, RefusedFile
from outline.notes import Command, Note
from outline.runtime import ignoring, reraise_if_foreign
from outline.settings import MAX_FILE_BYTES

WIDE = "in UTF-32, or in UTF-16 with no BOM"

_SAMPLE_CHARACTERS = 8192
_CONTROL_BYTES = bytes([*range(8), *range(14, 27), *range(28, 32)])
_STRAY_CONTROLS = 4


class Source(NamedTuple):
    text: str
    """Without a BOM, and with LF where the file has CRLF."""
    notes: tuple[str, ...]


def read_source(path: str, *, encoding: str | None = None, label: str | None = None) -> Source:
    """Read and decode a file. `label` is its name in messages."""
    label = label or path
    return decode(read_bytes(path, label=label), encoding=encoding, label=label)


def read_bytes(path: str, *, label: str | None = None) -> bytes:
    """Read a regular file of at most MAX_FILE_BYTES."""
    label = label or path
    try:
        # Checked before opening, which can disturb a device, and after, in case of a swap.
        _check_regular(os.stat(path), label)
        with open(path, "rb", buffering=0, opener=open_without_waiting) as file:
            _check_regular(os.fstat(file.fileno()), label)
            data = file.read()
    except (FileNotFoundError, NotADirectoryError):
        message = Note(
            f"{label}: no such file; ", Command("outline files NAME"), " finds files by name"
        )
        raise RefusedFile(message, "missing") from None
    except (OSError, ValueError) as error:
        reraise_if_foreign(error)
        cause = getattr(error, "strerror", None) or error
        way_out = "check the path and its permissions"
        raise RefusedFile(f"{label}: cannot be read ({cause}); {way_out}") from None
    check_size(len(data), label)
    return data


def decode(data: bytes, *, encoding: str | None = None, label: str = "input") -> Source:
    """Turn a file's bytes into text, refusing binary data. A BOM outranks `encoding`."""
    name = encoding or "utf-8"
    if data.startswith(codecs.BOM_UTF32_LE):  # It would pass for that of UTF-16.
        raise wide_refusal(label)
    try:
        text, used = webencodings.decode(data, fallback_encoding(encoding))
    except UnicodeError as error:
        raise RefusedFile(f"{label}: not {name} text ({error}); try another --encoding") from None
    if _is_binary(text[:_SAMPLE_CHARACTERS]):
        if data.startswith(codecs.BOM_UTF32_BE) or _is_wide(text[:_SAMPLE_CHARACTERS]):
            raise wide_refusal(label)
        raise RefusedFile(f"{label}: binary file; name a text file", "binary")
    notes: tuple[str, ...] = ()
    if "\ufffd" in text and text.count("\ufffd") > data.count("\ufffd".encode()):
        notes = (f"bytes that are not {used.name} were replaced; name the codec with --encoding",)
    if "\r" not in text:  # Far quicker to rule out than a pair of characters.
        return Source(text, notes)
    text = text.replace("\r\n", "\n")
    if "\n" not in text[:-1] and "\r" in text:
        notes += ("its lines end in CR alone, so it counts as one line; convert them to LF",)
    return Source(text, notes)


def wide_refusal(label: str) -> RefusedFile:
    way_out = "save it as UTF-8, or for UTF-16 give --encoding utf-16-le or utf-16-be"
    return RefusedFile(f"{label}: {WIDE}; {way_out}", WIDE)


def is_wide_text(path: str, encoding: str | None) -> bool:
    """Whether a file is text that looks binary, for the NULs beside its letters."""
    with ignoring(OSError), open(path, "rb", opener=open_without_waiting) as file:
        head = file.read(_SAMPLE_CHARACTERS)
        try:
            if b"\0" in head[:8]:
                decode(head, encoding=encoding)
        except RefusedFile as refusal:
            return refusal.reason == WIDE
    return False


def find_codec(name: str) -> codecs.CodecInfo:
    """The text codec that `name` stands for."""
    try:
        "x".encode(name)  # Unlike codecs.lookup, this rejects codecs such as base64.
    except (LookupError, ValueError):
        message = f"unknown encoding {name!r}; give a Python codec name such as latin-1"
        raise OutlineError(message) from None
    return codecs.lookup(name)


@functools.cache
def fallback_encoding(name: str | None) -> object:
    """What webencodings is to use where there is no BOM."""
    return webencodings.Encoding(name or "utf-8", find_codec(name or "utf-8"))


def check_size(size: int, label: str) -> None:
    if size > MAX_FILE_BYTES:
        ways_out = (Command("outline grep"), ", or ", Command("outline show PATH:START-END"))
        message = Note(f"{label}: larger than the limit of 16 MiB; use ", *ways_out)
        raise RefusedFile(message, "too large")


def split_lines(text: str) -> list[str]:
    """Lines end at LF only: str.splitlines also splits at form feeds and U+2028."""
    return text.removesuffix("\n").split("\n") if text else []


def open_without_waiting(path: str, flags: int) -> int:
    """An `opener`, in case a pipe has taken a file's place."""
    return os.open(path, flags | getattr(os, "O_NONBLOCK", 0))


def _check_regular(status: os.stat_result, label: str) -> None:
    if stat.S_ISDIR(status.st_mode):
        raise RefusedFile(f"{label}: a directory; name a file in it", "not a regular file")
    if not stat.S_ISREG(status.st_mode):
        message = f"{label}: a pipe or device, not a file; `outline - --language L` reads a pipe"
        raise RefusedFile(message, "not a regular file")
    check_size(status.st_size, label)


def _is_wide(sample: str) -> bool:
    """Whether what passes for binary is text with a NUL or three beside each letter."""
    letters = sample.replace("\0", "").replace("\ufffd", "")
    is_spread = len(sample) / 5 < len(letters) < len(sample) * 0.7
    return is_spread and "".join(letters.split()).isprintable()


def _is_binary(sample: str) -> bool:
    """A NUL alone does not decide: source files hold stray ones in their literals."""
    if "\0" not in sample:
        return False
    data = sample.encode(errors="replace")
    controls = len(data) - len(data.translate(None, _CONTROL_BYTES)) + sample.count("\ufffd")
    return controls * 10 > len(sample) or controls > max(_STRAY_CONTROLS, len(sample) // 50)
