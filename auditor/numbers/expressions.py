"""`value` and `holds`. Python's parser reads them; only the nodes named here are ever evaluated."""

from __future__ import annotations

import ast
import operator
import re
import warnings
from collections.abc import Callable, Collection, Mapping
from decimal import Decimal, DivisionByZero
from functools import partial, reduce
from importlib import import_module
from itertools import pairwise

from auditor.numbers import operations
from auditor.numbers.operations import COMPARISONS, FUNCTIONS, OPERATORS, each, paired, truth
from auditor.numbers.values import Values, reference_name, single
from auditor.support import limits
from auditor.support.errors import ExpressionError
from auditor.support.wording import listed, shortened, suggestion

Inputs = Mapping[str, Values]
_Step = Callable[[Inputs], Values]


class Expression:
    def __init__(self, text: str, sources: Collection[str]) -> None:
        if len(text) > limits.EXPRESSION_CHARACTERS:
            raise ExpressionError(
                f"the expression is longer than the limit of {limits.EXPRESSION_CHARACTERS:,} characters."
            )
        self.text = " ".join(text.split("\n")).strip()
        self.names: set[str] = set()  # the sources that it uses
        self.references: list[str] = []  # the claims whose printed values it uses
        self._sources = sources
        try:
            with warnings.catch_warnings(action="ignore"):
                tree = ast.parse(self.text, mode="eval")
        except (SyntaxError, ValueError) as error:
            cause = getattr(error, "msg", error)
            raise ExpressionError(f"{shortened(self.text)!r} is not an expression: {cause}.") from None
        except (RecursionError, MemoryError):
            raise self._too_deep() from None
        self._run = self._compile(tree.body, 0)
        self.is_constant = isinstance(tree.body, ast.Constant)
        self.is_list = isinstance(tree.body, ast.List | ast.Tuple)

    def evaluate(self, inputs: Inputs) -> Values:
        try:
            return each(operations.settled, self._run(inputs))
        except ExpressionError as error:
            cause = str(error)
        except DivisionByZero:
            cause = "it divides by zero."
        except ArithmeticError:
            cause = "a step is undefined or out of range, such as 0/0 or the root of a negative number."
        raise ExpressionError(f"`{shortened(self.text, 100)}` has no value: {cause}")

    @staticmethod
    def _too_deep() -> ExpressionError:
        return ExpressionError(f"the expression nests deeper than the limit of {limits.NESTING} levels.")

    def _written(self, node: ast.expr) -> str:
        return self.text.encode()[node.col_offset : node.end_col_offset].decode(errors="replace")

    def _compile(self, node: ast.expr, depth: int) -> _Step:
        if depth > limits.NESTING:
            raise self._too_deep()

        def applying(function: Callable[..., Values], *children: ast.expr) -> _Step:
            steps = [self._compile(child, depth + 1) for child in children]
            return lambda inputs: function(*[step(inputs) for step in steps])

        match node:
            case ast.Constant(bool() | str() as value):
                return applying(partial(single, value))
            case ast.Constant() if re.fullmatch(r"[\d_.]+([eE][-+]?\d{1,4})?", self._written(node)):
                return applying(partial(single, Decimal(self._written(node))))
            case ast.Name(name) if name in self._sources:
                self.names.add(name)
                return operator.itemgetter(name)
            case ast.Name("true" | "false" as name):
                return applying(partial(single, name == "true"))
            case ast.Name(name):
                hint = (
                    suggestion(name, self._sources) or " Name it under `sources`, or quote it if it is text."
                )
                raise ExpressionError(f"the expression uses {name!r}, which is not one of its sources.{hint}")
            case ast.List(members) | ast.Tuple(members) if members:
                return applying(lambda *values: operations.as_list(values), *members)
            case ast.UnaryOp(ast.Not(), operand):
                return applying(partial(each, lambda item: not truth(item)), operand)
            case ast.UnaryOp(ast.USub(), operand):
                return applying(partial(operations.numeric, operator.neg), operand)
            case ast.UnaryOp(ast.UAdd(), operand):
                return applying(partial(operations.numeric, operator.pos), operand)
            case ast.BinOp(left, op, right) if type(op) in OPERATORS:
                return applying(
                    partial(paired, partial(operations.calculate, OPERATORS[type(op)])), left, right
                )
            case ast.BoolOp(ast.And(), members):
                return applying(partial(_joined, operator.and_), *members)
            case ast.BoolOp(ast.Or(), members):
                return applying(partial(_joined, operator.or_), *members)
            case ast.Compare(left, ops, rights) if all(type(op) in COMPARISONS for op in ops):
                return applying(partial(_chained, ops), left, *rights)
            case ast.Call(ast.Name("printed"), [ast.Constant(str() as claim_id)], []):
                self.references.append(claim_id)
                return operator.itemgetter(reference_name(claim_id))
            case ast.Call(ast.Name("printed")):
                raise ExpressionError('printed takes one claim id in quotes, as in printed("scan.error").')
            case ast.Call(ast.Name(name), arguments, []) if name in _functions_for(name):
                function, most = _functions_for(name)[name]
                if not 1 <= len(arguments) <= most:
                    raise ExpressionError(f"{name} does not take {len(arguments)} arguments.")
                return applying(function, *arguments)
            case ast.Call(ast.Name(name), _, []):
                names = [*_functions_for(name), "printed"]
                hint = suggestion(name, names) or f" The functions: {listed(names, 60)}."
                raise ExpressionError(f"{name!r} is not a function.{hint}")
        hint = "Use arithmetic, comparisons and functions."
        if "^" in self._written(node):
            hint = "Write a power with **."
        raise ExpressionError(f"{shortened(self._written(node))!r} is not allowed in an expression. {hint}")


def _functions_for(name: str) -> Mapping[str, tuple[Callable[..., Values], int]]:
    """The statistical functions are loaded only for a name that is not a common one."""
    if name in FUNCTIONS:
        return FUNCTIONS
    return {**FUNCTIONS, **import_module("auditor.numbers.statistical_functions").FUNCTIONS}


def _joined(function: Callable[[bool, bool], bool], *members: Values) -> Values:
    return reduce(partial(paired, lambda left, right: function(truth(left), truth(right))), members)


def _chained(ops: list[ast.cmpop], *members: Values) -> Values:
    links = zip(ops, pairwise(members), strict=True)
    return _joined(
        operator.and_,
        *(paired(partial(operations.compare, COMPARISONS[type(op)]), *pair) for op, pair in links),
    )
