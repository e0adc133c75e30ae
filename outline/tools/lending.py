"""Lending the table's reading tools to a research agent, which may read less than a user's."""

import contextlib
import json
import os
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from outline.errors import OutlineError
from outline.files.confine import confine
from outline.repo import Repo
from outline.research.brief import TOOL_BYTES, Access, AgentTool, bounded
from outline.research.control import Control
from outline.tools.places import Places
from outline.tools.reading_table import READING_TOOLS
from outline.tools.schemas import checked_arguments
from outline.tools.tool import Call, Tool

# These would reach other repositories, ignored files and history.
_WITHHELD = ("repo", "hidden", "rev")


@contextlib.contextmanager
def lend_tools(access: Access, control: Control) -> Iterator[dict[str, AgentTool]]:
    """The reading tools by name. Their paths start at the root of the repository."""
    with contextlib.closing(_AgentPlaces(access)) as places:
        call = Call(places, TOOL_BYTES, control, None, spills=False)
        yield {tool.name: _lent(tool, call, access) for tool in READING_TOOLS}


def _lent(tool: Tool, call: Call, access: Access) -> AgentTool:
    parameters = tool.input_schema["properties"]
    offered = {name: rule for name, rule in parameters.items() if name not in _WITHHELD}
    schema = tool.input_schema | {"properties": offered}
    fixed = {"hidden": access.reads_ignored, "dotfiles": True} if "hidden" in parameters else {}

    def run(**given: Any) -> str:
        arguments = checked_arguments(replace(tool, input_schema=schema), given)
        if "path" in arguments:
            arguments["path"] = access.complete(arguments["path"])
        if "targets" in arguments:
            arguments["targets"] = [access.complete(target) for target in arguments["targets"]]
        result = tool._run(call, **arguments, **fixed)
        # The scout's agent answers with such a map, so it gets the draft in the same form.
        if tool.name == "code_scout":
            return json.dumps(result.data, ensure_ascii=False)
        return bounded(result.text)

    return AgentTool(tool.name, tool.description, schema, run)


class _AgentPlaces(Places):
    """One repository, with no references and no saved output."""

    def __init__(self, access: Access) -> None:
        super().__init__(access.repo.root, (), watch=False, encoding=access.repo._encoding)
        self._refusal = access.refusal
        self.home._follows_imports = False

    def resolve(self, repo: Repo, path: str | None) -> str:
        root = self.home.root
        real = os.path.realpath(confine([root], root, path or "."))
        inside = real[len(root) :].lstrip(os.sep).replace(os.sep, "/")
        if inside and (reason := self._refusal(inside)):
            raise OutlineError(f"{inside}: {reason}")
        return real

    def confine(self, absolute: str) -> str:
        confine([self.home.root], self.home.root, absolute)
        return self.home.root

    def opened(self, directory: str) -> Repo:
        """Opened as a repository of its own, a directory would show its ignored files."""
        return self.home
