"""Compares what the program offers today with what each release offered. Additions are allowed."""

import json
import os
from pathlib import Path

HERE = Path(__file__).parent
RELEASES = sorted(HERE.glob("[0-9]*"))


def losses(recorded, today, where=""):
    """Lists what `recorded` has and `today` lacks or has changed. Lists are compared as sets."""
    if isinstance(recorded, dict) and isinstance(today, dict):
        found = [f"{where}/{key} is gone" for key in recorded if key not in today]
        for key in filter(today.__contains__, recorded):
            found += losses(recorded[key], today[key], f"{where}/{key}")
        return found
    if isinstance(recorded, list) and isinstance(today, list):
        return [f"{where} has lost {item!r}" for item in recorded if item not in today]
    if (type(recorded), recorded) != (type(today), today):
        return [f"{where} was {recorded!r}, and is {today!r}"]
    return []


def leaves(value, path=""):
    """Yields the path and the value of all that is in a JSON value. `[]` is any item of a list."""
    yield path or ".", value
    if isinstance(value, dict):
        for key, item in value.items():
            yield from leaves(item, f"{path}.{key}")
    elif isinstance(value, list):
        for item in value:
            yield from leaves(item, f"{path}[]")


TYPES = {dict: "object", list: "array", str: "string", int: "integer", float: "float", bool: "bool"}


def field_types(documents):
    """Maps each path in some JSON documents to its types, such as `null | string`."""
    found = {}
    for document in documents:
        for path, value in leaves(document):
            found.setdefault(path, set()).add(TYPES.get(type(value), "null"))
    return {path: " | ".join(sorted(types)) for path, types in sorted(found.items())}


def type_losses(recorded, today, where=""):
    """Lists the fields that are gone, or have a type that a reader of the release does not expect.

    A field may stop being null. One that was only ever seen as null may have any type.
    """
    found = []
    for path, before in recorded.items():
        if path not in today:
            found.append(f"{where}/{path} is gone")
        elif before != "null" and today[path] not in (before, without_null(before)):
            found.append(f"{where}/{path} was {before}, and is {today[path]}")
    return found


def without_null(types):
    return " | ".join(name for name in types.split(" | ") if name != "null")


def output_losses(recorded, today, where=""):
    """`losses` for a command's output, whose `fields` are compared by `type_losses`."""
    rest = {key: value for key, value in recorded.items() if key != "fields"}
    fields = type_losses(recorded.get("fields", {}), today.get("fields", {}), where)
    return losses(rest, today, where) + fields


def check(name, today, compare=losses):
    """Fails unless `today` keeps all that any release has recorded under `name`.

    With `RECORD_RELEASE=VERSION`, it first records `today` for that release, if that has no such
    recording yet.
    """
    __tracebackhide__ = True
    file = f"recordings/{name}.json"
    if version := os.environ.get("RECORD_RELEASE"):
        path = HERE / version / file
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(json.dumps(today, indent=1, ensure_ascii=False) + "\n")
    paths = sorted(HERE.glob(f"*/{file}"))
    if not paths:
        raise AssertionError(f"No release has {file}. See tests/released/README.md.")
    found = []
    for path in paths:
        release = path.relative_to(HERE).parts[0]
        found += compare(json.loads(path.read_text()), today, f"{release}: {name}")
    if found:
        raise AssertionError("This breaks programs written for a release:\n" + "\n".join(found))
