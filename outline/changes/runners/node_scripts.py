"""What a package's `test` script gives its runner, which the tests may not run without."""

import posixpath
import re
import shlex
from collections.abc import Iterator, Mapping
from typing import NamedTuple

# For each runner, the options to keep. A final `=` marks one that takes a value. Those that choose
# tests, watch them or report on them are dropped.
_KEPT = {
    "jest": "--config= -c= --env= --testEnvironment= --rootDir= --testTimeout= --runInBand -i"
    " --forceExit",
    "vitest": "--config= -c= --environment= --pool= --mode= --testTimeout= --globals --dom",
    "mocha": "--config= --require= -r= --import= --loader= --file= --ui= -u= --timeout= -t="
    " --node-option= -n= --exit",
    "node:test": "--require= -r= --import= --loader= --conditions= --env-file=",
}
_ASSIGNMENT = re.compile(r"[A-Za-z_]\w*=[^$`]*")
_SCRIPT_RUNNERS = ("npm", "pnpm", "yarn", "bun", "run-s", "run-p", "npm-run-all")


class Invocation(NamedTuple):
    runner: str
    environment: tuple[str, ...] = ()
    """Each is `NAME=value`."""
    options: tuple[str, ...] = ()
    program: str = ""
    """What stands in for the runner's own program, such as `ts-mocha`."""


def invocations(scripts: Mapping[str, object]) -> list[Invocation]:
    """Those of the `test` script first, with the scripts that it calls; then of other `test…`."""
    names = sorted((name for name in scripts if name.startswith("test")), key="test".__ne__)
    seen: set[str] = set()

    def in_script(name: str) -> Iterator[Invocation]:
        if name in seen:
            return
        seen.add(name)
        for words in _commands(str(scripts[name])):
            called = [word for word in words[1:] if word in scripts]
            if called and not set(words).isdisjoint(_SCRIPT_RUNNERS):
                yield from (each for other in called for each in in_script(other))
            elif found := _invocation(words):
                yield found

    return [each for name in names for each in in_script(name)]


def _commands(script: str) -> Iterator[list[str]]:
    for command in re.split(r"&&?|\|\|?|;", script):
        try:
            yield shlex.split(command)
        except ValueError:  # The separator was inside quotes, as in `--grep 'a|b'`.
            yield command.split()


def _invocation(words: list[str]) -> Invocation | None:
    for index, word in enumerate(words):
        before, after = words[:index], words[index + 1 :]
        name = posixpath.basename(word).removesuffix(".js").removeprefix("_")
        environment = list(filter(_ASSIGNMENT.fullmatch, before))
        if name in ("node", "tsx") and "--test" in after:
            options = [*_experimental(after), *_kept("node:test", after)]
            return Invocation("node:test", (*environment,), (*options,), name * (name == "tsx"))
        if (runner := name.removeprefix("ts-")) in _KEPT:
            # As in `node --experimental-vm-modules node_modules/jest/bin/jest.js`.
            if flags := _experimental(before):
                environment.append(f"NODE_OPTIONS={' '.join(flags)}")
            options = list(_kept(runner, after))
            return Invocation(runner, (*environment,), (*options,), name * (name != runner))
        if name in ("react-scripts", "craco") and after[:1] == ["test"]:
            return Invocation("jest", (*environment, "CI=true"), program=f"{name} test")
    return None


def _experimental(words: list[str]) -> list[str]:
    return [word for word in words if word.startswith("--experimental-") and "coverage" not in word]


def _kept(runner: str, words: list[str]) -> Iterator[str]:
    kept = _KEPT[runner].split()
    for word, following in zip(words, [*words[1:], ""], strict=False):
        option, equals, _ = word.partition("=")
        if word in kept or (equals and f"{option}=" in kept):
            yield word
        elif f"{word}=" in kept and following:
            yield from (word, following)
