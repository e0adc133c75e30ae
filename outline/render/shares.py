"""Several texts in one budget."""

from collections.abc import Callable, Sequence

from outline.render.text import bytes_of, counted, fit, join_lines, left_out, size_of

Part = Callable[[int], str]
"""Gives its text within a budget, or whole for 0."""


def share_budget(parts: Sequence[Part], max_bytes: int, *, noun: str, least: int = 200) -> str:
    """Join the texts of several renderers.

    Where their shares would fall under `least` bytes, the last parts are left out and counted.
    """
    texts = [render(0) for render in parts]
    sizes = [bytes_of(text) for text in texts]
    if not max_bytes or sum(sizes) <= max_bytes:
        return "".join(texts)
    count = len(parts)
    note: list[str] = []
    needed = sum(min(size, least) for size in sizes)
    while count > 1 and needed + size_of(note) > max_bytes:
        count -= 1
        needed -= min(sizes[count], least)
        note = [left_out(f"the last {counted(len(parts) - count, noun)}")]
    room = max_bytes - size_of(note)
    if room < count:
        return fit(note, max_bytes)
    return in_equal_shares(texts[:count], parts, room) + join_lines(note)


def in_equal_shares(wholes: Sequence[str], parts: Sequence[Part], room: int) -> str:
    """Short texts go first, so that what they leave of their share goes to the long ones."""
    texts = list(wholes)
    for done, index in enumerate(sorted(range(len(texts)), key=lambda at: bytes_of(wholes[at]))):
        share = room // (len(texts) - done)
        if bytes_of(texts[index]) > share:
            texts[index] = parts[index](share)
        room -= bytes_of(texts[index])
    return "".join(texts)
