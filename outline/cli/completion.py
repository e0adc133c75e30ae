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
_ZSH_PREAMBLE = """\
(( $+functions[compdef] )) || {{ autoload -U compinit && compinit }}
autoload -U bashcompinit && bashcompinit
"""
_FISH = """\
function __outline_words
    set -l before (commandline -opc)
    switch "$before[2]"
{cases}
    end
    set -q before[2]; or string split ' ' '{commands}'
end
complete -c outline -a '(__outline_words)'
"""
_BASH_CASE = "        {name}) words='{words}' ;;"
_FISH_CASE = "        case '{name}'; string split -- ' ' '{words}'"
_SCRIPTS = {
    "bash": (_BASH, _BASH_CASE),
    "zsh": (_ZSH_PREAMBLE + _BASH, _BASH_CASE),
    "fish": (_FISH, _FISH_CASE),
}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("shell", choices=list(_SCRIPTS))
    parser.epilog = (
        "bash, zsh: source <(outline completion SHELL)\nfish: outline completion fish | source"
    )


def run(arguments: argparse.Namespace) -> int:
    script, case = _SCRIPTS[arguments.shell]
    patterns = {name: words_of(name) for name in COMMANDS} | {"*": words_of("paths")}
    cases = (case.format(name=name, words=" ".join(words)) for name, words in patterns.items())
    common.write(script.format(cases="\n".join(cases), commands=" ".join(COMMANDS)))
    return 0


def words_of(command: str) -> list[str]:
    """The flags, subcommands and fixed operands of a command."""
    parser = common.CommandParser()
    importlib.import_module(f"outline.cli.{command}").configure(parser)
    return sorted(_words(parser))


def _words(parser: argparse.ArgumentParser) -> set[str]:
    words: set[str] = set()
    for action in parser._actions:
        if action.help == argparse.SUPPRESS:
            continue
        words.update(action.option_strings or action.choices or ())
        if isinstance(action.choices, dict):
            words.update(*map(_words, action.choices.values()))
    return words
