"""The OpenAPI description, built from the routes and the classes that they use."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from importlib.metadata import version
from typing import Any, TypeVar

from flask import Blueprint, Response, current_app, jsonify
from pydantic import TypeAdapter

from referee.web.api.documents import ErrorDocument, MatchDocument, TokenDocument
from referee.web.support.security import csrf_token

blueprint = Blueprint("openapi", __name__)

View = TypeVar("View", bound=Callable[..., Any])
_VARIABLE = re.compile(r"<(?:\w+:)?(\w+)>")


@dataclass(frozen=True)
class Operation:
    body: type | None = None
    answer: type = MatchDocument
    statuses: tuple[int, ...] = (200,)
    query: Mapping[str, str] = field(default_factory=dict)
    headers: Mapping[str, str] = field(default_factory=dict)
    needs_key: bool = True


_operations: dict[Callable[..., Any], Operation] = {}


def in_openapi(**facts: Any) -> Callable[[View], View]:
    """Puts a route in the description, with its docstring as the summary."""

    def register(view: View) -> View:
        _operations[view] = Operation(**facts)
        return view

    return register


@blueprint.get("/csrf")
@in_openapi(answer=TokenDocument, needs_key=False)
def fresh_token() -> Response:
    """A token for the X-CSRFToken header, which a write by cookie needs."""
    return jsonify(token=csrf_token())


@blueprint.get("/openapi.json")
def description() -> Response:
    shapes = {shape for each in _operations.values() for shape in (each.body, each.answer) if shape}
    references, definitions = TypeAdapter.json_schemas(
        [(shape, "validation", TypeAdapter(shape)) for shape in (*shapes, ErrorDocument)],
        ref_template="#/components/schemas/{model}",
    )

    def content(shape: type) -> dict[str, Any]:
        return {"content": {"application/json": {"schema": references[shape, "validation"]}}}

    paths: dict[str, dict[str, Any]] = {}
    for rule in current_app.url_map.iter_rules():
        view = current_app.view_functions[rule.endpoint]
        if operation := _operations.get(view):
            path = _VARIABLE.sub(r"{\1}", rule.rule).removeprefix("/api/v1")
            (method,) = (rule.methods or set()) - {"HEAD", "OPTIONS"}
            paths.setdefault(path, {})[method.lower()] = {
                "operationId": view.__name__,
                "summary": view.__doc__,
                **_describe(operation, method, _VARIABLE.findall(rule.rule), content),
            }
    return jsonify(
        openapi="3.1.0",
        info={
            "title": "Kozel Referee",
            "version": version("kozel-referee"),
            "description": "Fields, line kinds, statuses and error codes may be added later.",
        },
        servers=[{"url": "/api/v1"}],
        paths=paths,
        components={
            "schemas": definitions["$defs"],
            "securitySchemes": {"key": {"type": "http", "scheme": "bearer"}},
        },
    )


def _describe(
    operation: Operation,
    method: str,
    variables: list[str],
    content: Callable[[type], dict[str, Any]],
) -> dict[str, Any]:
    text = {"schema": {"type": "string"}}
    answers = {
        str(status): {
            "description": "Created" if status == 201 else "OK",
            **content(operation.answer),
        }
        for status in operation.statuses
    }
    if method == "GET" and operation.needs_key:
        answers["304"] = {"description": "Unchanged, where the answer has an ETag"}
    number = {"schema": {"type": "integer", "minimum": 0}}
    facts: dict[str, Any] = {
        "parameters": [
            {"name": name, "in": "path", "required": True, **(number if name == "number" else text)}
            for name in variables
        ]
        + [
            {"name": name, "in": place, "description": meaning, **text}
            for place, named in (("query", operation.query), ("header", operation.headers))
            for name, meaning in named.items()
        ],
        "responses": answers | {"default": {"description": "Refused", **content(ErrorDocument)}},
        "security": [{"key": []}] if operation.needs_key else [],
    }
    if operation.body:
        facts["requestBody"] = {"required": True, **content(operation.body)}
    return facts
