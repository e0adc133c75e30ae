"""`outline repo add|list|rm|context`."""

import argparse

from outline.cli import common
from outline.cli.lookups import add_options, values_of
from outline.cli.progress import progress_bar
from outline.options import RepoList
from outline.registry import Addition, ReferencePage, Registry, Removal
from outline.registry.api import DEFAULT_TIMEOUT
from outline.render.registry import render_addition, render_context, render_page, render_removal


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(required=True, metavar="{add,list,rm,context}")

    add = actions.add_parser("add", help="clone and index a repository, or reuse its clone")
    add.set_defaults(action=_add)
    add.add_argument(
        "source", metavar="SOURCE", help="a git URL, host:path, ./local/path or GitHub's owner/repo"
    )
    add.add_argument("--branch", metavar="B", help="a branch or tag (default: the remote's)")
    add.add_argument("--refresh", action="store_true", help="fast-forward an existing clone")
    add.add_argument("--name", metavar="N", help="its name (default: the end of SOURCE)")
    add.add_argument(
        "--timeout",
        type=float,
        default=DEFAULT_TIMEOUT,
        metavar="SECONDS",
        help="time for git (default %(default)s)",
    )
    add.add_argument("--no-index", action="store_true", help="skip the index and the map")

    listing = actions.add_parser("list", help="the references, by ID")
    listing.set_defaults(action=_list)
    add_options(listing, RepoList)

    remove = actions.add_parser("rm", help="forget a reference")
    remove.set_defaults(action=_remove)
    remove.add_argument("ref", metavar="REF", help="an ID or a unique name")
    remove.add_argument("--delete-clone", action="store_true", help="delete its files too")

    context = actions.add_parser("context", help="the section for an agent's prompt")
    context.set_defaults(action=_context)
    context.add_argument("--compact", action="store_true", help="only the count and how to list")

    for action in (add, listing, remove, context):
        common.add_output_options(action)


def run(arguments: argparse.Namespace) -> int:
    arguments.action(Registry(), arguments)
    return 0


def _add(registry: Registry, arguments: argparse.Namespace) -> None:
    with progress_bar() as progress:
        addition = registry.add(
            arguments.source,
            branch=arguments.branch,
            name=arguments.name,
            refresh=arguments.refresh,
            timeout=arguments.timeout,
            index=not arguments.no_index,
            progress=progress,
        )
    if arguments.json:
        _write_with_notes(addition)
    else:
        common.write(render_addition(addition, max_bytes=arguments.max_bytes))


def _list(registry: Registry, arguments: argparse.Namespace) -> None:
    page = registry.list(**values_of(arguments, RepoList))
    if arguments.json:
        _write_with_notes(page)
    else:
        common.write(render_page(page, max_bytes=arguments.max_bytes))


def _remove(registry: Registry, arguments: argparse.Namespace) -> None:
    removal = registry.remove(arguments.ref, delete_clone=arguments.delete_clone)
    if arguments.json:
        _write_with_notes(removal)
    else:
        common.write(render_removal(removal, max_bytes=arguments.max_bytes))


def _context(registry: Registry, arguments: argparse.Namespace) -> None:
    repos = registry.references()
    max_bytes = 0 if arguments.json else arguments.max_bytes
    text = render_context(repos, compact=arguments.compact, max_bytes=max_bytes)
    if arguments.json:
        common.write_json({"total": len(repos), "text": text})
    else:
        common.write(text)


def _write_with_notes(result: Addition | ReferencePage | Removal) -> None:
    common.write_json(result.to_json())
    for note in result.notes:
        common.report(note)
