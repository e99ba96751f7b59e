"""Reading a request's JSON, and saying in plain words what is wrong with it."""

from typing import Annotated, Any

import msgspec
from litestar import Request
from litestar.exceptions import ClientException

from hexfleet.formats.faults import explain, json_syntax_fault
from hexfleet.formats.nesting import check_depth
from hexfleet.server.http import limits
from hexfleet.server.http.guard import address_of, until_sent
from hexfleet.support.errors import InputError
from hexfleet.support.files import unicode_text

_BODY = "hexfleet.body"


def read_json(body: bytes) -> Any:
    data = msgspec.json.decode(unicode_text(body))
    check_depth(data, "The request")
    return data


def _check_capacity(request: Request[Any, Any, Any], body: bytes) -> None:
    """Check a body before it is parsed, since anyone may send one and no token has been checked yet."""
    brackets = body.count(b"[") + body.count(b"{")
    weight = len(body) + limits.BRACKET_WEIGHT * brackets
    if weight > limits.MAX_ADDRESS_WEIGHT:
        most = (limits.MAX_ADDRESS_WEIGHT - len(body)) // limits.BRACKET_WEIGHT
        raise InputError(f"The request holds {brackets:,} lists and objects. The limit at its size is {most:,}.")
    if weight > limits.COUNTED_WEIGHT:
        what = "bytes of large requests at once"
        wanted = {
            ("bodies", address_of(request.scope)): (limits.MAX_ADDRESS_WEIGHT, f"{what} for each caller"),
            "bodies": (limits.MAX_WEIGHT, what),
        }
        until_sent(request, request.app.state.concurrency.reserve(wanted, weight))


class JSONRequest(Request[Any, Any, Any]):
    async def json(self) -> Any:
        _check_capacity(self, body := await self.body())
        try:
            data = self.scope["state"][_BODY] = read_json(body)
        except UnicodeError:
            raise ClientException("The request's body is not valid JSON: it must be sent as UTF-8.") from None
        except msgspec.DecodeError as error:
            reason = json_syntax_fault(error, unicode_text(body).encode())
            raise ClientException(f"The request's body is not valid JSON: {reason}.") from None
        return data


def request_faults(request: Request[Any, Any, Any], faults: list[dict[str, Any]]) -> str:
    """A plain message in place of the faults that Litestar found in a request's body and parameters."""
    if body := request.route_handler.parsed_fn_signature.parameters.get("data"):
        if _BODY not in request.scope["state"]:
            return "The request has no body. Send a JSON object."
        data = request.scope["state"][_BODY]
        if not isinstance(data, dict):
            return "The request's body must be a JSON object."
        try:
            msgspec.convert(data, body.annotation, strict=False)
        except msgspec.ValidationError as error:
            return explain(error, data, body.annotation, strict=False).message
    return " ".join(_parameter_fault(request, fault["key"], fault["message"]) for fault in faults)


def _parameter_fault(request: Request[Any, Any, Any], name: str, message: str) -> str:
    """A parameter is a whole number or text, with limits."""
    field = request.route_handler.parsed_fn_signature.parameters.get(name)
    if field is None or name == "data":
        return f"'{name}': {message}."
    bounds = {key: getattr(field.kwarg_definition, key, None) for key in ("ge", "le", "min_length", "max_length")}
    kind: Any = int if int in (field.annotation, *field.args) else str
    given = {name: request.path_params.get(name, request.query_params.get(name))}
    table = dict[str, Annotated[kind, msgspec.Meta(**bounds)]]
    return explain(ValueError(f"'{name}': {message}"), given, table, strict=False).message
