"""The files that the store knows as they are now, by path and by content."""

from collections.abc import Iterable

from outline.index.records import File


class KnownFiles:
    """A change costs in proportion to its size, so a save in a large repository is cheap."""

    def __init__(self, files: dict[str, File] | None = None) -> None:
        self.by_path = files or {}
        self.readers = 0
        """While any is at work, a change is made to a copy."""
        self._by_content: dict[int, str | set[str]] | None = None
        """Made on first use. Nearly every content has one path, for which a set is too large."""

    def change(self, gone: Iterable[str], new: dict[str, File]) -> None:
        by_content, self._by_content = self._by_content, None  # In case of an interruption.
        for path in (*gone, *new):
            if (file := self.by_path.pop(path, None)) and by_content is not None:
                if isinstance(paths := by_content[file.content], set):
                    paths.remove(path)
                else:
                    del by_content[file.content]
        self.by_path |= new
        if by_content is not None:
            self._by_content = _with_files(by_content, new)

    def paths_of(self, contents: Iterable[int]) -> list[str]:
        if self._by_content is None:
            self._by_content = _with_files({}, self.by_path)
        found: list[str] = []
        for paths in filter(None, map(self._by_content.get, contents)):
            found += (paths,) if isinstance(paths, str) else paths
        return sorted(found)


def _with_files(
    by_content: dict[int, str | set[str]], files: dict[str, File]
) -> dict[int, str | set[str]]:
    for path, file in files.items():
        if (paths := by_content.setdefault(file.content, path)) is not path:
            if isinstance(paths, set):
                paths.add(path)
            else:
                by_content[file.content] = {paths, path}
    return by_content
