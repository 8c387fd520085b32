"""Splits Rust source into the words and signs that matter to its imports."""

import re

TOKEN = re.compile(
    r"""
    (?P<skipped>
        //[^\n]*
      | /\*.*?\*/
      | [bc]?r(?P<hashes>\#*)".*?"(?P=hashes)
      | [bc]?"(?:\\.|[^"\\])*"
      | b?'(?:\\.[^']*|[^'\\])'
      | '\w+
    )
    | (?:r\#|\$(?=crate\b))?(?P<kept>\$?\w+|::|\.\.|\S)
    """,
    re.VERBOSE | re.DOTALL,
)


def tokenize(source: str) -> list[str]:
    """Leaves out comments, string and character literals, and lifetimes."""
    return [match["kept"] for match in TOKEN.finditer(source) if match["kept"]]


def group_end(tokens: list[str], start: int) -> int:
    """The position after the bracket that closes the one at `start`."""
    depth = 0
    for at in range(start, len(tokens)):
        depth += (tokens[at] in "([{") - (tokens[at] in ")]}")
        if depth == 0:
            return at + 1
    raise ValueError("a bracket is never closed")
