"""A name that is written as for `show`, after the file that declares it."""

import os


def split_file(written: str, base: str) -> tuple[str | None, str]:
    """The file, if there is one in front, and the name. `A::b` and `a.B:c` are names."""
    file, _, name = written.partition(":")
    if name.strip(":") and "." in file and os.path.isfile(os.path.join(base, file)):
        return file, name.lstrip(":")
    return None, written
