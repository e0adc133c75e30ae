"""How deep in brackets each line is, also where an edit left some of them unpaired."""

import re

# A string that spans lines is fenced by these two, and counts as a bracket.
STRING_OPEN, STRING_CLOSE = b"\x01", b"\x02"
OPENERS = b"([{" + STRING_OPEN
CLOSERS = b")]}" + STRING_CLOSE
BRACKET = re.compile(b"[" + re.escape(OPENERS + CLOSERS) + b"]")
_NOT_STRUCTURE = bytes(set(range(256)) - set(OPENERS + CLOSERS + b"\n"))
_DIRECTIVE_OR_LABEL = re.compile(rb"\s*+(?:#[a-z ]|\w++\s*+:$|(?:case\b.*|default):(?:\s*+\{)?$)")
_SEARCHED_OPENERS = 50
_HEAD_LINES = 20


def measure(lines: list[bytes], indents: list[int]) -> tuple[list[int], list[int]]:
    """Each line's depth at its start, and the lowest depth within it. Blank lines indent by -1."""
    brackets = b"\n".join(lines).translate(None, _NOT_STRUCTURE).split(b"\n")
    depths, lows = _accumulate(brackets)
    if depths[-1] or min(lows) < 0:
        depths, lows = _accumulate(_paired_only(lines, indents))
    return depths, lows


def _accumulate(brackets: list[bytes]) -> tuple[list[int], list[int]]:
    depths, lows = [0], []
    depth = 0
    effects = {line: _effect(line) for line in set(brackets)}
    for low, change in map(effects.__getitem__, brackets):
        lows.append(depth + low)
        depth += change
        depths.append(depth)
    return depths, lows


def _effect(brackets: bytes) -> tuple[int, int]:
    low = depth = 0
    for bracket in brackets:
        depth += 1 if bracket in OPENERS else -1
        low = min(low, depth)
    return low, depth


def _paired_only(lines: list[bytes], indents: list[int]) -> list[bytes]:
    """Each line's brackets, less those that have no partner. Indentation decides which."""
    kept = [bytearray() for _ in lines]
    stack: list[tuple[int, int, int]] = []  # An opener, its line, and its statement's indent.
    # Parser generators put an action's `{` in the first column, and its `}` anywhere.
    actions = {
        n for n in range(1, len(lines)) if lines[n][:1] == b"{" and lines[n - 1][-1:] == b":"
    }
    for number, line in enumerate(lines):
        indent = indents[number]
        if indent < 0:
            continue
        first = line.lstrip()[0]
        if first not in CLOSERS + b"{" and not _DIRECTIVE_OR_LABEL.match(line):
            _drop_outdented(stack, indents, indent)
        for position, bracket in enumerate(line.translate(None, _NOT_STRUCTURE)):
            if bracket in OPENERS:
                stack.append((bracket, number, indent))
                continue
            leading = position == 0 and first == bracket and bracket != STRING_CLOSE[0]
            aligns = leading and not (stack and stack[-1][1] in actions)
            index = _partner(stack, OPENERS[CLOSERS.index(bracket)], indent if aligns else None)
            if index is not None:
                opener, opened, indent = stack[index]
                del stack[index:]
                if opened != number:
                    kept[opened].append(opener)
                    kept[number].append(bracket)
        if line.endswith(b"{"):
            stack[-1] = (ord("{"), number, _head_indent(lines, indents, number, indent))
    return [bytes(brackets) for brackets in kept]


def _head_indent(lines: list[bytes], indents: list[int], number: int, indent: int) -> int:
    """Where the head starts that ends in this line's `{`: a wrapped one is deeper than its body."""
    below = (n for n in range(number + 1, len(lines)) if indents[n] >= 0)
    body = next(below, None)
    if body is None or indents[body] > indent:
        return indent
    for above in range(number - 1, max(number - _HEAD_LINES, -1), -1):
        if lines[above].endswith((b";", b"{", b"}")):
            break
        if 0 <= indents[above] < indents[body]:
            closing = next((lines[n] for n in below if indents[n] <= indents[above]), b"")
            return indents[above] if closing.lstrip().startswith(b"}") else indent
    return indent


def _drop_outdented(stack: list[tuple[int, int, int]], indents: list[int], indent: int) -> None:
    """A line no deeper than a bracket's statement shows that the bracket was left open."""
    while stack and stack[-1][2] >= indent:
        opener, opened, opener_indent = stack[-1]
        # A namespace's body is often not indented at all.
        body = next((n for n in indents[opened + 1 : opened + _HEAD_LINES] if n >= 0), indent)
        if opener == ord("{") and opener_indent == indent == body:
            return
        stack.pop()


def _partner(stack: list[tuple[int, int, int]], opener: int, indent: int | None) -> int | None:
    """The opener for a closer; `indent` is given for one that starts its line."""
    if stack and stack[-1][0] == opener and indent in (None, stack[-1][2]):
        return len(stack) - 1
    candidates = [
        index
        for index in range(len(stack) - 1, max(len(stack) - _SEARCHED_OPENERS, 0) - 1, -1)
        if stack[index][0] == opener
    ]
    if not candidates:
        return None
    if indent is None:
        crosses_block = any(item[0] == ord("{") for item in stack[candidates[0] + 1 :])
        return None if crosses_block else candidates[0]
    aligned = next((index for index in candidates if stack[index][2] == indent), None)
    if aligned is None and (opener != ord("{") or stack[candidates[0]][2] > indent):
        return candidates[0]
    return aligned
