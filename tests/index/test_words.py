from collections import Counter

import pytest

from outline.index.words import document, parts_of, raw_words, stem, terms_of, whole_term


@pytest.mark.parametrize(
    "family",
    [
        "validate validators validation validating valid",
        "route routes router routing",
        "query queries queried",
        "log logs logger logging",
        "register registered registration",
        "serialize serializer serialization",
        "alias aliases",
        "class classes",
    ],
)
def test_forms_of_a_word_share_a_stem(family):
    assert len(set(map(stem, family.split()))) == 1


@pytest.mark.parametrize("pair", ["form format", "string str", "state status", "user use"])
def test_other_words_stay_apart(pair):
    assert len(set(map(stem, pair.split()))) == 2


def test_identifiers_split_in_any_style():
    assert parts_of("parseHTTPHeader_v2") == ["parse", "http", "header", "v", "2"]
    assert parts_of("listURLs") == ["list", "urls"]
    assert whole_term("retry_limit") == whole_term("RetryLimit") == whole_term("RETRY_LIMIT")


def test_terms_of_other_scripts_and_numbers():
    assert list(terms_of("“café” 日本語 404 0xFF00 7")) == ["café", "日本", "本語", "404"]


def test_a_document_holds_counts_and_declared_names():
    tokens, length = document(Counter(raw_words("load load load(file_name)")), ["load"])
    assert set(tokens.split()) == {"load_2", "fil_1", "nam_1", "filenam_1", "load_n"}
    assert length == 6
