"""Reading the text index: which contents hold a term, and how often."""

from outline.index.view import View
from outline.runtime import check_cancelled

# Every token of a term lies between `term_` and the next possible string.
_QUERY = (
    "SELECT term, group_concat(doc) FROM word_postings"
    " WHERE term >= :term || '_' AND term <= :term || '_z' GROUP BY term"
)


def contents_by_level(view: View, term: str) -> dict[str, list[int]]:
    """Content IDs for each level that `words.document` gives to `term`."""
    check_cancelled()
    rows = view.connection.execute(_QUERY, {"term": term.encode(errors="replace").decode()})
    return {token[-1]: list(map(int, contents.split(","))) for token, contents in rows}
