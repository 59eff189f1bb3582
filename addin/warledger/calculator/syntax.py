"""Formula text to a tree, on openpyxl's tokenizer."""

from dataclasses import dataclass
from typing import TypeAlias

from openpyxl.formula.tokenizer import Token, Tokenizer, TokenizerError

from warledger.calculator.operands import Rows, UnsupportedError
from warledger.cells import CellError, Value

_LONGEST_FORMULA = 8_200
_BINDING = {"=": 1, "<>": 1, "<": 1, ">": 1, "<=": 1, ">=": 1, "&": 2, "+": 3, "-": 3, "*": 4, "/": 4, "^": 5}


@dataclass(frozen=True)
class Constant:
    value: Value


@dataclass(frozen=True)
class Array:
    rows: Rows


@dataclass(frozen=True)
class Reference:
    text: str


@dataclass(frozen=True)
class Call:
    """Of a function, or of an operator, which is named by its sign."""

    name: str
    arguments: tuple["Node", ...]


Node: TypeAlias = Constant | Array | Reference | Call


def parse(formula: str) -> Node:
    if len(formula) > _LONGEST_FORMULA:
        raise UnsupportedError
    try:
        parser = _Parser([token for token in Tokenizer(formula).items if token.type != Token.WSPACE])
        tree = parser.expression()
    except (TokenizerError, IndexError, ValueError, RecursionError) as error:
        raise UnsupportedError from error
    if parser.next.type != Token.LITERAL:
        raise UnsupportedError
    return tree


def _function_name(opening: str) -> str:
    """Without the add-in's path or the prefixes that a file may put before it."""
    name = opening.removesuffix("(").upper()
    if ":" in name.rpartition("!")[2]:
        raise UnsupportedError
    name = name.rpartition("!")[2]
    while name.startswith("_XL") and "." in name:
        name = name.partition(".")[2]
    return name


class _Parser:
    def __init__(self, tokens: list[Token]) -> None:
        self._waiting = [Token("", Token.LITERAL), *reversed(tokens)]

    @property
    def next(self) -> Token:
        return self._waiting[-1]

    def expression(self, above: int = 0) -> Node:
        tree = self._signed()
        while self.next.type == Token.OP_POST:
            tree = Call(self._waiting.pop().value, (tree,))
        while self.next.type == Token.OP_IN and _BINDING.get(self.next.value, 0) > above:
            sign = self._waiting.pop().value
            tree = Call(sign, (tree, self.expression(_BINDING[sign])))
        return tree

    def _signed(self) -> Node:
        """A sign binds tighter than a power: -2^2 is 4."""
        if self.next.type != Token.OP_PRE:
            return self._operand()
        sign, operand = self._waiting.pop().value, self._signed()
        if sign == "+":
            return operand
        if isinstance(operand, Constant) and isinstance(operand.value, float):
            return Constant(-operand.value)
        return Call("-", (Constant(0), operand))

    def _operand(self) -> Node:
        token = self._waiting.pop()
        if token.type == Token.OPERAND:
            return _leaf(token)
        if token.subtype != Token.OPEN:
            raise UnsupportedError
        rows = self._items()
        if token.type == Token.ARRAY:
            return _array(rows)
        if len(rows) > 1 or (token.type == Token.PAREN and len(rows[0]) != 1):
            raise UnsupportedError
        return rows[0][0] if token.type == Token.PAREN else Call(_function_name(token.value), tuple(rows[0]))

    def _items(self) -> list[list[Node]]:
        """Up to and including the closing bracket. An omitted argument is a blank."""
        rows: list[list[Node]] = [[]]
        while True:
            omitted = self.next.type == Token.SEP or self.next.subtype == Token.CLOSE
            rows[-1].append(Constant(None) if omitted else self.expression())
            token = self._waiting.pop()
            if token.subtype == Token.CLOSE:
                return [[]] if omitted and rows == [[Constant(None)]] else rows
            if token.type != Token.SEP:
                raise UnsupportedError
            if token.subtype == Token.ROW:
                rows.append([])


def _leaf(token: Token) -> Node:
    if token.subtype == Token.TEXT:
        return Constant(token.value[1:-1].replace('""', '"'))
    if token.subtype == Token.NUMBER and token.value[0] in "0123456789.":
        return Constant(float(token.value))
    if token.value.upper() in ("TRUE", "FALSE"):
        return Constant(token.value.upper() == "TRUE")
    if token.subtype == Token.ERROR or token.value.endswith("!#REF!"):
        return Constant(CellError(token.value[token.value.rindex("#") :]))
    return Reference(token.value)


def _array(rows: list[list[Node]]) -> Array:
    values = [[item.value for item in row if isinstance(item, Constant)] for row in rows]
    if not rows[0] or {*map(len, rows), *map(len, values)} != {len(rows[0])}:
        raise UnsupportedError
    return Array(values)
