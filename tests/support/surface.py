"""The public surface, as lines of text. ``python -m tests.support.surface`` prints them."""

import dataclasses
import enum
import importlib
import inspect
import os

import django

from tests.support.commands import commands, flags

MODULES = ("solitarium", "solitarium.spider", "solitarium.roma", "solitarium.envs")


def surface():
    return sorted({*_library(), *_command_line(), *_routes()})


def _library():
    for module in map(importlib.import_module, MODULES):
        for name in module.__all__:
            yield from _named(f"{module.__name__}.{name}", getattr(module, name))


def _named(name, thing):
    yield name
    if inspect.isclass(thing):
        if issubclass(thing, enum.Enum):
            yield from (f"{name}.{member.name} = {member.value}" for member in thing)
            return
        fields = getattr(thing, "_fields", ())
        if dataclasses.is_dataclass(thing):
            fields = [field.name for field in dataclasses.fields(thing)]
        yield from (f"{name}.{field}" for field in fields if not field.startswith("_"))
        for base in thing.__mro__:
            for member, value in vars(base).items():
                if base.__module__.startswith("solitarium") and not member.startswith("_"):
                    yield from _named(f"{name}.{member}", value)
    elif inspect.isfunction(thing):
        for place, each in enumerate(inspect.signature(thing).parameters.values()):
            where = "" if each.kind is each.KEYWORD_ONLY else f"{place}: "
            if each.name != "self":
                yield f"{name}({where}{each.name}{'' if each.default is each.empty else '=…'})"


def _command_line():
    for name, command in commands().items():
        yield f"$ {name}"
        yield from (f"$ {name} {flag}" for flag in flags(command))


def _routes():
    from solitarium.web.urls import api

    schema = api.get_openapi_schema()
    for path, methods in schema["paths"].items():
        for method, route in methods.items():
            name = f"{method.upper()} {path}"
            yield name
            query = [each for each in route.get("parameters", ()) if each["in"] == "query"]
            yield from (f"{name} ?{each['name']}" for each in query)
            replies = {str(status): reply for status, reply in route["responses"].items()}
            parts = {"<": route.get("requestBody"), ">": replies.get("200") or replies.get("201")}
            for way, part in parts.items():
                if fields := sorted(_fields(part, schema["components"]["schemas"])):
                    yield f"{name} {way} {' '.join(fields)}"


def _fields(part, schemas):
    """The top-level fields of a body, or of each item of a list."""
    if isinstance(part, list):
        return {field for each in part for field in _fields(each, schemas)}
    if not isinstance(part, dict):
        return set()
    if "$ref" in part:
        return set(schemas[part["$ref"].rpartition("/")[2]].get("properties", ()))
    return _fields(list(part.values()), schemas)


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    print(*surface(), sep="\n")
