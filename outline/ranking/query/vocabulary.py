"""Stop words, and the abbreviations and synonyms that code uses."""

import re
from collections import Counter
from collections.abc import Iterator

from outline.index.words import parts_of, raw_words, stem, terms_of, word_terms

_STOP_TEXT = """
    a about above actual actually after again all already also although always am an and another any
    anyone anything appear are aren as at be because been before behavior behaviour being believe
    below better between both broken bug but by can cannot cause chore could couldn correct
    correctly currently describe description did didn do does doesn doing don done due during each
    easy either else etc even ever every example expect expected feat feel fine fix fixed following
    for from further get gets getting give given go going good got had happen happens has have
    having he hello help here hi how however idea if implementation improve in incorrect incorrectly
    instead into is isn issue it its itself just know let like ll look looks made make makes many
    may maybe me might more most much must my need needs no nor not nothing now of on once one only
    or other our out over own perhaps please possible pr probably problem properly propose quite
    rather re really refactor reproduce same say see seem seems self should shouldn simply since so
    some something still such sure than thank thanks that the their them then there therefore these
    they thing think this those though thus ticket to too tried try trying unexpected unfortunately
    up us use used useful using ve very via want was wasn way we well were what when where whether
    which while who why will with within without won work working works would wouldn wrong yet you
    your
"""
STOP_WORDS = frozenset(terms_of(_STOP_TEXT))
"""As stems, which other words may share: `worker` has that of `work`, and `quit` of `quite`."""
_STOP_SPELLINGS = frozenset(
    form
    for word in _STOP_TEXT.split()
    for base in (word, word.removesuffix("e"), re.sub("y$", "i", word))
    for form in (word, word + "s", *([base + "ed", base + "ing", base + "es"] * (len(word) > 3)))
) | {"fixes", "fixing", "uses", "tries", "says", "goes"}

_SPELLINGS = """
    address addr, allocate alloc, application app, argument arg, asynchronous asynchronously async,
    attribute attr, authentication authenticate authorization auth, boolean bool, buffer buf,
    calculate calc, callback cb, certificate cert, channel chan, character char, column col,
    command cmd, compare comparison cmp, configuration config conf cfg, connection conn,
    context ctx, convert conversion conv, database db, declaration decl, definition def,
    delete remove, dependency dep, description desc, destination dest dst, dictionary dict,
    directory folder dir, document documentation doc, element elem, environment env, error err,
    evaluate eval, exception exc, execute exec, expression expr, extension ext, filesystem fs,
    format fmt, function func fn, generate gen, header hdr, identifier ident, image img,
    implement impl, index indices idx, information info, initialize initialise init,
    integer int, iterate iter, language lang, length len, library lib, manager mgr, maximum max,
    memory mem, message msg, minimum min, number num, object obj, operation op, option opt,
    package pkg, parameter param, pointer ptr, position pos, previous prev, process proc,
    property prop, protocol proto, receive recv, reference ref, regex regexp, repository repo,
    request req, resolve resolution, response reply resp, sequence seq, source src,
    specification spec, statement stmt, statistics stats, string str, synchronous synchronize sync,
    template tmpl, temporary temp tmp, transaction tx txn, utility helper util, value val,
    variable var, vector vec, equal equality eq, multiply multiplication mul, power pow,
    representation repr, subtract subtraction sub, divide division div, pickle getstate setstate
"""
_GROUPS = [list(dict.fromkeys(map(stem, group.split()))) for group in _SPELLINGS.split(",")]
SYNONYMS = {
    term: [other for other in group if other != term] for group in _GROUPS for term in group
}


def content_terms(text: str) -> Iterator[str]:
    """The terms of `text` in order, without those that were written as stop words."""
    for word in raw_words(text):
        for term in word_terms(word):
            if term not in STOP_WORDS or _only_shares_the_stem(word.decode(), term):
                yield term


def _only_shares_the_stem(word: str, term: str) -> bool:
    return any(part not in _STOP_SPELLINGS and stem(part) == term for part in parts_of(word))


def count_terms(text: str) -> Counter[str]:
    return Counter(content_terms(text))
