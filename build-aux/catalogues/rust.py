"""Finds translatable messages in Rust source.

xgettext before 0.24 can only read Rust as C, and then loses strings after a lifetime and mangles
raw strings, `\\u{}` escapes and continued lines.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

# The functions of src/shell/i18n.rs, with what their leading arguments are.
KEYWORDS = {
    "gettext": ("text",),
    "gettext_f": ("text",),
    "gettext_noop": ("text",),
    "pgettext": ("context", "text"),
    "pgettext_f": ("context", "text"),
    "ngettext": ("text", "plural"),
    "ngettext_f": ("text", "plural"),
}
TOKEN = re.compile(
    r"""(?P<comment> //[^\n]* (?:\n[ \t]*//[^\n]*)* | /\*.*?\*/ )
      | (?P<string> [bc]?r(?P<hashes>\#*)".*?"(?P=hashes) | [bc]?"(?:\\.|[^"\\])*" )
      | (?P<other> '(?:\\.[^']*|[^'\\])' | \w+ | \S )""",
    re.VERBOSE | re.DOTALL,
)
ESCAPE = re.compile(r"\\(?:u\{([0-9a-fA-F]+)\}|x([0-9a-fA-F]{2})|\n\s*|(.))")
SIMPLE_ESCAPES = {"n": "\n", "r": "\r", "t": "\t", "0": "\0"}
TEST_MODULE = ["#", "[", "cfg", "(", "test", ")", "]", "mod"]
OPENING, CLOSING = ("(", "[", "{"), (")", "]", "}")


class Token(NamedTuple):
    kind: str
    text: str
    line: int


class Message(NamedTuple):
    text: str
    plural: str = ""
    context: str = ""
    comment: str = ""


class UnextractableError(Exception):
    """A literal that would be looked up when the game runs, but never reach a translator."""


def messages(source: str) -> Iterator[Message]:
    """Each message, with the "Translators:" comment that came last before it. Tests are skipped."""
    tokens = list(_without_tests(list(_tokens(source))))
    comment = ""
    for index, token in enumerate(tokens):
        if token.kind == "comment":
            comment = _translator_comment(token) or comment
        elif token.text in KEYWORDS and tokens[index + 1].text == "(":
            inside = tokens[index + 2 : _closing(tokens, index + 1)]
            if message := _message(token, inside):
                yield message._replace(comment=message.comment or comment)
                comment = ""


def _tokens(source: str) -> Iterator[Token]:
    line, position = 1, 0
    for match in TOKEN.finditer(source):
        line += source.count("\n", position, match.start())
        position = match.start()
        yield Token(match.lastgroup or "", match.group(), line)


def _without_tests(tokens: list[Token]) -> Iterator[Token]:
    index = 0
    while index < len(tokens):
        ahead = [token.text for token in tokens[index : index + len(TEST_MODULE) + 2]]
        if ahead[:-2] == TEST_MODULE and ahead[-1] == "{":
            index = _closing(tokens, index + len(ahead) - 1)
        else:
            yield tokens[index]
        index += 1


def _closing(tokens: list[Token], opening: int) -> int:
    depth = 0
    for index in range(opening, len(tokens)):
        depth += (tokens[index].text in OPENING) - (tokens[index].text in CLOSING)
        if depth == 0:
            return index
    raise UnextractableError(f"{tokens[opening].line}: this bracket is never closed")


def _arguments(tokens: list[Token]) -> Iterator[list[Token]]:
    start = index = 0
    while index < len(tokens):
        if tokens[index].text in OPENING:
            index = _closing(tokens, index)
        elif tokens[index].text == ",":
            yield tokens[start:index]
            start = index + 1
        index += 1
    yield tokens[start:]


def _message(keyword: Token, inside: list[Token]) -> Message | None:
    code = [token for token in inside if token.kind != "comment"]
    arguments = dict(zip(KEYWORDS[keyword.text], _arguments(code), strict=False))
    texts = [token for name in ("text", "plural") for token in arguments.get(name, [])]
    marked = any(token.text in KEYWORDS for token in texts)
    if marked or not any(token.kind == "string" for token in texts):
        # The text comes from a table, where it was marked.
        return None
    if any([token.kind for token in tokens] != ["string"] for tokens in arguments.values()):
        raise UnextractableError(f"{keyword.line}: pass plain literals directly to {keyword.text}")
    before = (token for token in inside if token.kind == "comment" and token.line < texts[0].line)
    parts = {name: _value(tokens[0].text) for name, tokens in arguments.items()}
    return Message(**parts, comment=" ".join(map(_translator_comment, before)).strip())


def _translator_comment(token: Token) -> str:
    words = re.sub(r"^\s*(//+|/\*)|\*/$", "", token.text, flags=re.MULTILINE).split()
    _, found, rest = " ".join(words).partition("Translators:")
    return found + rest


def _value(literal: str) -> str:
    body = literal[literal.index('"') + 1 : literal.rindex('"')]
    return body if literal.startswith("r") else ESCAPE.sub(_unescape, body)


def _unescape(match: re.Match[str]) -> str:
    if code := match[1] or match[2]:
        return chr(int(code, 16))
    return SIMPLE_ESCAPES.get(match[3], match[3] or "")
