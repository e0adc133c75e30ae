"""The uses that outline lists for a target, resolved or by name."""

from pathlib import Path

from benchmarks.resolution.scoring import Call, Place, Target, Use
from benchmarks.resolution.truth import source_lines
from outline import OutlineError, Repo, outline_file

_LIMIT = 100_000


class Outline:
    def __init__(self, repo: Repo) -> None:
        self._repo = repo
        self.failures: dict[Place, str] = {}
        """Targets that were refused, or whose answer was cut short, with the reason."""

    def uses(self, target: Target) -> list[Use]:
        try:
            answer = self._repo.refs(self._address(target), limit=_LIMIT)
        except OutlineError as error:
            self.failures[target.place] = str(error)
            return []
        if answer.truncated:
            self.failures[target.place] = "; ".join(map(str, answer.notes))
        return [Use(use.path, use.line, use.column, use.certainty) for use in answer.results]

    def _address(self, target: Target) -> str:
        """`constructor(private hook)` declares two things, and its line means the constructor."""
        path, line = target.place
        file = Path(self._repo.root, path)
        if not source_lines(file)[line - 1].lstrip().startswith("constructor("):
            return str(target.place)
        symbols = outline_file(file).symbols
        owners = [s for s in symbols if s.kind == "class" and s.start <= line <= s.end]
        return f"{path}:{owners[-1].qualified}.{target.name}" if owners else str(target.place)

    def uses_by_name(self, target: Target) -> list[Use]:
        answer = self._repo.refs(target.name, by_name=True, limit=_LIMIT)
        return [Use(use.path, use.line, None, "possible") for use in answer.results]

    def meaning(self, call: Call) -> str:
        """What outline takes a call for, as its answer for the bare name tells."""
        for use in self._repo.refs(call.name, Path(call.path), limit=_LIMIT).results:
            if use.line == call.line and call.covers(use.column):
                return f"{use.target or 'no target'} ({use.certainty}, {use.role})"
        return "no use of the name here"
