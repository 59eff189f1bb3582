"""Translates the Python rules to LAMBDAs, one for each function.

A rule may use assignments, `if`, `return`, `raise`, comprehensions, and a `for` that changes one name.
The house rules and the rulebook are not passed around as arguments: the formulas read the workbook.
"""

import ast
import builtins
import inspect
import math
from collections.abc import Callable, Sequence
from dataclasses import astuple, is_dataclass
from itertools import count
from types import ModuleType, UnionType
from typing import Any, NamedTuple, get_args, get_origin, get_type_hints

from warledger.native.counterparts import COUNTERPARTS
from warledger.native.notation import BAD, PREFIX, call, let, literal
from warledger.native.shapes import MOST_ENTRIES, TABLES, as_list, first_entry, fold, packed, unpacked
from warledger.native.sources import Sources
from warledger_rules.house import Rules
from warledger_rules.rulebook import Rulebook

IMPLIED = (Rules, Rulebook)
OPERATORS: dict[type, str] = {
    ast.Add: "({}+{})",
    ast.Sub: "({}-{})",
    ast.Mult: "({}*{})",
    ast.Div: "({}/{})",
    ast.FloorDiv: "INT({}/{})",
    ast.Mod: "MOD({}, {})",
    ast.USub: "(-{})",
    ast.Not: "NOT({})",
    ast.Eq: "({}={})",
    ast.NotEq: "({}<>{})",
    ast.Lt: "({}<{})",
    ast.LtE: "({}<={})",
    ast.Gt: "({}>{})",
    ast.GtE: "({}>={})",
    ast.And: "IF({}, {}, FALSE)",
    ast.Or: "IF({}, TRUE, {})",
    ast.In: "(_wl_count({1}, {0})>0)",
    ast.NotIn: "(_wl_count({1}, {0})=0)",
}
BUILT_IN: dict[Any, str] = {
    abs: "ABS({})",
    min: "MIN({})",
    max: "MAX({})",
    round: "ROUND({})",
    ord: "UNICODE({})",
    math.floor: "INT({})",
    math.ceil: "(-INT(-{}))",
    math.log2: "LOG({}, 2)",
    len: "(ROWS({})-1)",
    range: "_wl_range({})",
    zip: "HSTACK({})",
    list: "{}",
}
GATHERING: dict[Any, tuple[str, str]] = {
    sum: ("0", "{}+{}"),
    min: ("1E+300", "MIN({}, {})"),
    any: ("FALSE", "OR({}, {})"),
    tuple: ("0", "VSTACK({}, {})"),
}
"""For a function of a comprehension: where it starts, and how it takes in one more item."""


class UntranslatableError(Exception):
    """A rule uses more of Python than the translator knows."""


class Term(NamedTuple):
    """A formula, with its Python type where that matters: for records, lists and text that is looped over."""

    formula: str
    type: Any = None


Scope = dict[str, Term]


class Translator:
    def __init__(self, sources: Sources) -> None:
        self.sources = sources
        self.definitions: dict[str, str] = {}

    def name_of(self, function: Callable[..., Any]) -> str:
        """The defined name of the function's LAMBDA."""
        if function in COUNTERPARTS:
            return PREFIX + function.__name__
        name = f"{function.__module__.rpartition('.')[2]}__{function.__name__}"
        if function.__name__.isupper():
            name = f"plain_{function.__name__.lower()}"
        if name not in self.definitions:
            self.definitions[name] = _Function(self, inspect.unwrap(function)).formula()
        return PREFIX + name

    def constant(self, value: Any) -> Term:
        record = type(value)
        if record in TABLES and value == record(""):
            return Term(str(first_entry(record)), record)
        if is_dataclass(value) and record not in TABLES:
            return Term(packed(record, map(literal, astuple(value))), record)  # type: ignore[arg-type]
        if callable(value):
            return Term(self.name_of(value))
        return Term(as_list(map(literal, value)) if record is tuple else literal(value))

    def attribute(self, owner: Term, name: str) -> Term:
        if owner.type is Rules:
            return Term(self.sources.rule(name))
        if owner.type is Rulebook:
            return {"rules": Term("", Rules), "seed": Term(self.sources.seed())}[name]
        records = get_args(owner.type) if isinstance(owner.type, UnionType) else (owner.type,)
        (record,) = [each for each in records if name in get_type_hints(each)]
        if record in TABLES:
            return Term(self.sources.field(TABLES[record], name, owner.formula))
        return Term(*unpacked(record, owner.formula, name))


class _Function:
    def __init__(self, translator: Translator, function: Callable[..., Any]) -> None:
        self.translator, self.function = translator, function
        self._numbers = count(1)

    def formula(self) -> str:
        hints = get_type_hints(self.function)
        scope = {name: Term(name, hints[name]) for name in inspect.signature(self.function).parameters}
        tree = ast.parse(inspect.getsource(self.function)).body[0]
        assert isinstance(tree, ast.FunctionDef)
        parameters = [term.formula for term in scope.values() if term.type not in IMPLIED]
        return call("LAMBDA", *parameters, self.block(tree.body, scope))

    def fresh(self, name: str) -> str:
        """A name of its own for each value, which no spreadsheet can take for a cell."""
        return f"{name.strip('_') or 'each'}_{next(self._numbers)}"

    def refusal(self, node: ast.AST) -> UntranslatableError:
        return UntranslatableError(f"{self.function.__name__} has no formula for: {ast.unparse(node)}")

    def block(self, statements: Sequence[ast.stmt], scope: Scope) -> str:
        """What these statements return."""
        first, *rest = statements
        match first:
            case ast.Expr(ast.Constant(str())):
                return self.block(rest, scope)
            case ast.Return(ast.expr() as value):
                return self.term(value, scope).formula
            case ast.Raise():
                return BAD
            case ast.If(test, body, orelse):
                branches = self.block(body + rest, scope), self.block(orelse + rest, scope)
                return call("IF", self.term(test, scope).formula, *branches)
            case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)):
                inner, names = self.bind(targets, [self.term(value, scope) for value in values], scope)
            case ast.Assign([target], value):
                inner, names = self.bind([target], [self.term(value, scope)], scope)
            case ast.For(orelse=[]):
                return self.loop(first, rest, scope)
            case _:
                raise self.refusal(first)
        return let(names, self.block(rest, inner))

    def bind(self, targets: list[ast.expr], terms: list[Term], scope: Scope) -> tuple[Scope, dict[str, str]]:
        """The scope with these names added, and what a LET must say for it."""
        inner, names = dict(scope), {}
        for target, term in zip(targets, terms, strict=True):
            if not isinstance(target, ast.Name):
                raise self.refusal(target)
            inner[target.id] = Term(name := self.fresh(target.id), term.type)
            names[name] = term.formula
        return inner, names

    def loop(self, loop: ast.For, rest: list[ast.stmt], scope: Scope) -> str:
        """A loop that changes nothing can still raise, so its result is always looked at."""
        stored = [n.id for n in ast.walk(loop) if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)]
        carried, *others = [name for name in dict.fromkeys(stored) if name in scope] or ["checked"]
        if others:
            raise self.refusal(loop)
        start, body = scope.get(carried, Term("0")), [*loop.body, ast.Return(ast.Name(carried))]

        def step(so_far: str, inner: Scope) -> str:
            return self.block(body, inner | {carried: Term(so_far, start.type)})

        name, result = self.fresh(carried), self.over(loop, start.formula, step, scope)
        after = self.block(rest, scope | {carried: Term(name, start.type)})
        return let({name: result}, call("IF", f"ISERROR({name})", name, after))

    def over(
        self, loop: ast.For | ast.comprehension, start: str, step: Callable[[str, Scope], str], scope: Scope
    ) -> str:
        source = self.term(loop.iter, scope)
        items, so_far, at = map(self.fresh, ("items", "so_far", "at"))
        item = next(iter(get_args(source.type)), None)
        targets = loop.target.elts if isinstance(loop.target, ast.Tuple) else [loop.target]
        types = get_args(item) if get_origin(item) is tuple else [item]
        terms = [Term(f"INDEX({items}, {at}, {column})", each) for column, each in enumerate(types, 1)]
        inner, names = self.bind(targets, terms, scope)
        listed = call("_wl_letters", source.formula) if source.type is str else source.formula
        return let({items: listed}, fold(items, start, so_far, at, let(names, step(so_far, inner))))

    def gather(self, how: Any, node: ast.GeneratorExp | ast.ListComp, scope: Scope) -> Term:
        (loop,), (start, taking) = node.generators, GATHERING[how]

        def step(so_far: str, inner: Scope) -> str:
            result = taking.format(so_far, self.term(node.elt, inner).formula)
            for condition in reversed(loop.ifs):
                result = call("IF", self.term(condition, inner).formula, result, so_far)
            return result

        return Term(self.over(loop, start, step, scope))

    def term(self, node: ast.expr, scope: Scope) -> Term:
        def of(*nodes: ast.expr) -> list[str]:
            return [self.term(each, scope).formula for each in nodes]

        match node:
            case ast.Name(name) if name in scope:
                return scope[name]
            case ast.Attribute(owner, name) if not isinstance(self.known(owner, scope), ModuleType):
                return self.translator.attribute(self.term(owner, scope), name)
            case ast.Name() | ast.Attribute() | ast.Constant():
                return self.translator.constant(self.known(node, scope))
            case ast.BinOp(left, op, right) | ast.Compare(left, [op], [right]) if type(op) in OPERATORS:
                return Term(OPERATORS[type(op)].format(*of(left, right)))
            case ast.UnaryOp(sign, operand) if type(sign) in OPERATORS:
                return Term(OPERATORS[type(sign)].format(*of(operand)))
            case ast.BoolOp(joint, [left, *others]):
                right = ast.BoolOp(joint, others) if len(others) > 1 else others[0]
                return Term(OPERATORS[type(joint)].format(*of(left, right)))
            case ast.IfExp(test, body, orelse):
                return Term(call("IF", *of(test, body, orelse)))
            case ast.JoinedStr(pieces):
                return Term("(" + "&".join(of(*pieces)) + ")", str)
            case ast.FormattedValue(value, -1, None):
                return self.term(value, scope)
            case ast.Tuple(items) if all(self.known(item, scope) is not None for item in items):
                return Term(as_list(of(*items)))
            case ast.Tuple(items):
                return Term(call("HSTACK", *of(*items)))
            case ast.ListComp():
                return self.gather(tuple, node, scope)
            case ast.Subscript(owner, ast.Constant(int(index))):
                return Term(call("INDEX", *of(owner), index + 2, 1))
            case ast.Call(ast.Attribute(owner, "lower"), []):
                return Term(call("LOWER", *of(owner)), str)
            case ast.Call(ast.Attribute(owner, "count"), [item]):
                return Term(call("_wl_count", *of(owner, item)))
            case ast.Call():
                return self.called(node, scope)
        raise self.refusal(node)

    def known(self, node: ast.expr, scope: Scope) -> Any:
        """The value of a constant, or of a name from outside the function. Otherwise None."""
        match node:
            case ast.Constant(value):
                return value
            case ast.Name(name) if name not in scope:
                return {**vars(builtins), **self.function.__globals__}[name]
            case ast.Attribute(owner, name) if isinstance(module := self.known(owner, scope), ModuleType):
                return getattr(module, name)
        return None

    def called(self, node: ast.Call, scope: Scope) -> Term:
        function = self.known(node.func, scope)
        match node.args:
            case [ast.GeneratorExp() as comprehension] if function in GATHERING:
                return self.gather(function, comprehension, scope)
            case [entry, record] if function is isinstance:
                table = first_entry(self.known(record, scope)) // MOST_ENTRIES
                return Term(f"(INT({self.term(entry, scope).formula}/{MOST_ENTRIES})={table})")
        terms = [self.term(argument, scope) for argument in node.args]
        given = [term.formula for term in terms if term.type not in IMPLIED]
        if function in BUILT_IN:
            start = ["0"] if function is range and len(given) == 1 else []
            return Term(BUILT_IN[function].format(", ".join(start + given)))
        if not (inspect.isfunction(inspect.unwrap(function)) or is_dataclass(function)):
            raise self.refusal(node)
        named = {str(each.arg): self.term(each.value, scope) for each in node.keywords}
        bound = inspect.signature(function).bind(*terms, **named)
        bound.apply_defaults()
        terms = [v if isinstance(v, Term) else self.translator.constant(v) for v in bound.arguments.values()]
        given = [term.formula for term in terms if term.type not in IMPLIED]
        if isinstance(function, type):
            return Term(packed(function, given), function)
        return Term(call(self.translator.name_of(function), *given), get_type_hints(function)["return"])
