"""`outline completion SHELL`"""

import argparse
import importlib

from outline.cli import common
from outline.cli.main import COMMANDS

_BASH = """\
_outline() {{
    local word=${{COMP_WORDS[COMP_CWORD]}} words
    case ${{COMP_WORDS[1]}} in
{cases}
    esac
    [[ $word == -* ]] || (( COMP_CWORD != 1 )) || words='{commands}'
    COMPREPLY=($(compgen -W "$words" -- "$word"))
    [[ -n $word ]] || (( COMP_CWORD == 1 )) || COMPREPLY=()
}}
complete -o bashdefault -o default -F _outline outline
"""
_ZSH_PREAMBLE = "autoload -U +X bashcompinit && bashcompinit\n"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("shell", choices=("bash", "zsh", "fish"))


def run(arguments: argparse.Namespace) -> int:
    words = {name: words_of(name) for name in COMMANDS}
    if arguments.shell == "fish":
        common.write(_fish(words, words_of("paths")))
    else:
        patterns = (words | {"*": words_of("paths")}).items()
        cases = "\n".join(f"        {name}) words='{' '.join(own)}' ;;" for name, own in patterns)
        script = _BASH.format(cases=cases, commands=" ".join(COMMANDS))
        common.write(_ZSH_PREAMBLE * (arguments.shell == "zsh") + script)
    return 0


def words_of(command: str) -> list[str]:
    """The flags, subcommands and fixed operands of a command."""
    parser = common.Parser()
    importlib.import_module(f"outline.cli.{command}").configure(parser)
    return sorted(_words(parser))


def _words(parser: argparse.ArgumentParser) -> set[str]:
    words: set[str] = set()
    for action in parser._actions:
        words.update(action.option_strings or action.choices or ())
        if isinstance(action.choices, dict):
            words.update(*map(_words, action.choices.values()))
    return words


def _fish(words: dict[str, list[str]], plain: list[str]) -> str:
    lines = [f"-n __fish_use_subcommand -a '{' '.join([*words, *plain])}'"]
    lines += [
        f"-n '__fish_seen_subcommand_from {name}' -a '{' '.join(own)}'"
        for name, own in words.items()
    ]
    return "".join(f"complete -c outline {line}\n" for line in lines)
