"""Refuses a request that asks for too much, before any of it runs."""

from collections.abc import AsyncIterator, Iterator, Mapping
from typing import Any, NamedTuple

from graphql import (
    DocumentNode,
    FieldNode,
    FragmentDefinitionNode,
    FragmentSpreadNode,
    GraphQLCompositeType,
    GraphQLError,
    GraphQLField,
    GraphQLInputObjectType,
    GraphQLList,
    GraphQLSchema,
    GraphQLType,
    InlineFragmentNode,
    OperationDefinitionNode,
    SelectionSetNode,
    get_named_type,
    get_nullable_type,
    get_operation_ast,
    is_composite_type,
    is_list_type,
    parse,
    type_from_ast,
    validate,
    value_from_ast_untyped,
)
from graphql.validation.rules import overlapping_fields_can_be_merged
from strawberry.extensions import SchemaExtension

from kith.core.concurrency.offload import compute
from kith.core.errors import LimitExceeded
from kith.core.limits import Limits
from kith.monitoring.requests import doing
from kith.notebooks.models.turns import check_size

DOCUMENT_LENGTH = 2 * 1024 * 1024
DOCUMENT_TOKENS = 30_000
DOCUMENT_REPEATS = 50_000
"""Steps in comparing each field with every other of its name, and each fragment with those beside it."""
overlapping_fields_can_be_merged.MAX_COMPLEXITY_BUDGET = DOCUMENT_REPEATS

_CACHED_LENGTH = 8192
_CACHED_DOCUMENTS = 512
_SLOWER_THAN_TEXT = 20
"""How many characters of prose take about as long to go through as one of a document can."""

_SIZE_ARGUMENTS = ("first", "limit")
_USUAL_LIST = 3
"""How long a list with no size argument is taken to be. Loaders count what it really leads to."""
_SEARCH = 2500
_WEIGHTS = {
    **dict.fromkeys(("search", "searchPages", "grepPages", "grepMemory", "listMemories", "recallNotes"), _SEARCH),
    **dict.fromkeys(("experts", "briefing", "stats", "trackRecord", "path", "searchMemory"), _SEARCH),
    "previewPage": _SEARCH,
    **dict.fromkeys(("exportPerson", "__schema"), 25_000),
}
"""Fields that cost much more than the values they return."""


class _Demand(NamedTuple):
    depth: int = 0
    aliases: int = 0
    cost: int = 0
    cost_per_row: int = 0
    """The part of the cost that repeats for each row of an enclosing page."""
    counts: int = 0
    """How often `totalCount` is selected. That of a root list may read the whole organization, as a search does."""


def too_costly(limits: Limits) -> LimitExceeded:
    message = f"This request could return more than {limits.cost} values. Ask for smaller pages, or nest fewer lists."
    return LimitExceeded(message, bound="cost", limit=limits.cost)


_Checked = tuple[DocumentNode, list[GraphQLError]]
_checked_before: dict[tuple[GraphQLSchema, str], _Checked] = {}


def _checked(schema: GraphQLSchema, query: str) -> _Checked:
    if len(query) > DOCUMENT_LENGTH:
        message = f"A document can be at most {DOCUMENT_LENGTH} characters long. Send texts as variables."
        raise LimitExceeded(message, bound="document_length", limit=DOCUMENT_LENGTH)
    try:
        document = parse(query, max_lexical_tokens=DOCUMENT_TOKENS, max_comments=DOCUMENT_TOKENS)
    except GraphQLError as error:
        if f"more than {DOCUMENT_TOKENS}" not in error.message:
            raise
        message = f"A document can have at most {DOCUMENT_TOKENS} tokens. Send batches as variables."
        raise LimitExceeded(message, bound="document_tokens", limit=DOCUMENT_TOKENS) from None
    errors = validate(schema, document, max_errors=10)
    if [error.message for error in errors] == ["Validation aborted."]:
        message = "This document repeats too many fields or fragments to be checked. Select each once."
        raise LimitExceeded(message, bound="document_repeats", limit=DOCUMENT_REPEATS)
    return document, errors


async def _checked_once(schema: GraphQLSchema, query: str) -> _Checked:
    checked = _checked_before.pop((schema, query), None)
    checked = checked or await compute(len(query) * _SLOWER_THAN_TEXT, lambda: _checked(schema, query))
    if len(query) <= _CACHED_LENGTH:
        _checked_before[schema, query] = checked
        if len(_checked_before) > _CACHED_DOCUMENTS:
            del _checked_before[next(iter(_checked_before))]
    return checked


def _root_field(operation: OperationDefinitionNode) -> str:
    """What a valid operation is counted as. Its own name and its aliases are the caller's words."""
    first, *others = operation.selection_set.selections
    return first.name.value if isinstance(first, FieldNode) and not others else "several"


class Bounded(SchemaExtension):
    """Parses and validates each distinct document once, and holds every request to the limits."""

    async def on_parse(self) -> AsyncIterator[None]:
        request = self.execution_context
        request.graphql_document, errors = await _checked_once(request.schema._schema, request.query or "")
        request.pre_execution_errors = list(errors)
        yield

    def on_execute(self) -> Iterator[None]:
        request = self.execution_context
        document = request.graphql_document
        if document and (operation := get_operation_ast(document, request.operation_name)):
            doing(_root_field(operation))
            _Meter(
                request.schema._schema, document, operation, request.variables or {}, request.context.services.limits
            ).check()
        yield


class _Meter:
    """Measures a valid operation, in time that grows with the document and not with what its fragments expand to."""

    def __init__(
        self,
        schema: GraphQLSchema,
        document: DocumentNode,
        operation: OperationDefinitionNode,
        variables: Mapping[str, Any],
        limits: Limits,
    ) -> None:
        self._schema = schema
        self._operation = operation
        self._limits = limits
        self._fragments = {
            each.name.value: each for each in document.definitions if isinstance(each, FragmentDefinitionNode)
        }
        self._measured: dict[str, _Demand] = {}
        self._variables = dict(variables)
        for definition in operation.variable_definitions or ():
            name = definition.variable.name.value
            if definition.default_value and name not in variables:
                self._variables[name] = value_from_ast_untyped(definition.default_value)
            self._check_lists(self._variables.get(name), type_from_ast(schema, definition.type), name)

    def check(self) -> None:
        limits, root = self._limits, self._schema.get_root_type(self._operation.operation)
        demand = self._selection(self._operation.selection_set, root) if root else _Demand()
        if demand.depth > limits.depth:
            raise LimitExceeded(f"Fields can be nested at most {limits.depth} deep.", bound="depth", limit=limits.depth)
        if demand.aliases > limits.aliases:
            message = f"A request can have at most {limits.aliases} aliases."
            raise LimitExceeded(message, bound="aliases", limit=limits.aliases)
        if demand.cost > limits.cost:
            raise too_costly(limits)

    def _check_lists(self, value: object, expected: GraphQLType | None, name: str) -> None:
        """Coercing millions of items would take minutes, so an overlong list is refused first."""
        expected = get_nullable_type(expected)  # type: ignore[arg-type]
        if isinstance(expected, GraphQLList):
            items = value if isinstance(value, list) else [value]
            if str(expected.of_type) == "TurnInput!":  # A whole conversation is no batch: it cannot be sent in parts.
                check_size(len(items), 0)
            else:
                self._limits.check_batch(len(items), name)
            for each in items:
                self._check_lists(each, expected.of_type, name)
        elif isinstance(expected, GraphQLInputObjectType) and isinstance(value, dict):
            for field, inner in value.items():
                if isinstance(inner, list | dict) and field in expected.fields:
                    self._check_lists(inner, expected.fields[field].type, field)

    def _selection(self, selection: SelectionSetNode, parent: GraphQLCompositeType) -> _Demand:
        parts = []
        for node in selection.selections:
            if isinstance(node, FieldNode):
                parts.append(self._field(node, parent))
            elif isinstance(node, InlineFragmentNode):
                parts.append(self._fragment(node, parent))
            elif isinstance(node, FragmentSpreadNode):
                name = node.name.value
                if name not in self._measured:
                    self._measured[name] = self._fragment(self._fragments[name], parent)
                parts.append(self._measured[name])
        depths, *sums = zip(_Demand(), *parts, strict=True)
        return _Demand(max(depths), *map(sum, sums))

    def _fragment(self, node: InlineFragmentNode | FragmentDefinitionNode, parent: GraphQLCompositeType) -> _Demand:
        named = node.type_condition and self._schema.get_type(node.type_condition.name.value)
        return self._selection(node.selection_set, named if is_composite_type(named) else parent)

    def _field(self, node: FieldNode, parent: GraphQLCompositeType) -> _Demand:
        name, aliases = node.name.value, int(node.alias is not None)
        field = self._schema.get_field(parent, name)
        inner_type = field and get_named_type(field.type)
        if field is None or node.selection_set is None or not is_composite_type(inner_type):
            return _Demand(1, aliases, 1 + _WEIGHTS.get(name, 0), counts=int(name == "totalCount"))
        inner = self._selection(node.selection_set, inner_type)
        rows = self._rows(node, field)
        if name in ("nodes", "edges"):
            return _Demand(inner.depth + 1, inner.aliases + aliases, 1, inner.cost + 1)
        if is_list_type(get_nullable_type(field.type)):
            cost = (inner.cost + 1) * (_USUAL_LIST if rows is None else rows)
        elif name == "neighbourhood":
            cost = inner.cost * (rows or 0) // _USUAL_LIST
        else:
            cost = inner.cost + inner.cost_per_row * (rows or 0)
        if parent is self._schema.query_type:
            cost += inner.counts * _SEARCH
        depth = 1 if name.startswith("__") else inner.depth + 1
        return _Demand(depth, inner.aliases + aliases, cost + _WEIGHTS.get(name, 1))

    def _rows(self, node: FieldNode, field: GraphQLField) -> int | None:
        """How many rows a field's arguments ask for: the size of its page, or of its batch."""
        given = {each.name.value: each.value for each in node.arguments or ()}
        for name, argument in field.args.items():
            if name not in _SIZE_ARGUMENTS and not is_list_type(get_nullable_type(argument.type)):
                continue
            value = value_from_ast_untyped(given[name], self._variables) if name in given else None
            if name not in _SIZE_ARGUMENTS:
                return len(value) if isinstance(value, list) else 1
            if not isinstance(value, int | float):
                return self._limits.page if argument.default is None else int(argument.default.value)
            self._limits.check_page(int(min(max(value, -1), 2**31)), name)
            return int(value)
        return None
