"""Rule sets as files: YAML or JSON documents whose lists are joined into one Catalogue."""

import json
from collections.abc import Mapping
from pathlib import Path, PurePosixPath
from typing import Any

from pydantic import ValidationError

from rules.engine.catalogue import Catalogue
from rules.engine.checks import first_fault
from rules.engine.limits import Refused
from rules.engine.text import decode
from rules.games import evaluator_for

SUFFIXES = (".yaml", ".yml", ".json")


def folder_files(folder: Path) -> dict[str, bytes]:
    paths = folder.rglob("*.yaml")
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def rule_files(files: Mapping[str, bytes]) -> dict[str, bytes]:
    """Those that make up a rule set: not a README, and not its example lists."""
    if len(files) == 1:
        return dict(files)
    found = {
        name: data
        for name, data in files.items()
        if name.lower().endswith(SUFFIXES) and "examples" not in PurePosixPath(name).parts
    }
    if not found:
        raise Refused("There is no YAML or JSON file in it.")
    return found


def write(catalogue: Catalogue, *, as_json: bool = False) -> bytes:
    """One file that `read` turns into the same catalogue."""
    document = catalogue.document()
    if as_json:
        return json.dumps(document, ensure_ascii=False, indent=1).encode()
    from rules import yaml_text

    return yaml_text.dump(document).encode()


def read(files: Mapping[str, bytes]) -> Catalogue:
    """The checked catalogue in these files. Those nearest the top come first, then by name."""
    document: dict[str, Any] = {}
    for name in sorted(files, key=lambda name: (name.count("/"), name)):
        for key, value in _load(name, files[name]).items():
            if isinstance(value, list) and isinstance(document.setdefault(key, []), list):
                document[key] += value
            elif document.setdefault(key, value) != value:
                raise Refused(f"{name}: “{key}” is already given in another file.")
    return checked(document)


def checked(document: Mapping[str, Any]) -> Catalogue:
    try:
        catalogue = Catalogue.model_validate(document)
    except ValidationError as error:
        raise Refused(f"The rule set cannot be used. {first_fault(error)}") from None
    evaluator_for(catalogue)
    return catalogue


def _load(name: str, data: bytes) -> dict[str, Any]:
    text = decode(data)
    try:
        if name.lower().endswith(".json"):
            part = json.loads(text)
        else:
            from rules import yaml_text

            part = yaml_text.load(name, text)
    except Refused:
        raise
    except (ValueError, RecursionError) as error:
        raise Refused(f"{name} cannot be read: {error}") from None
    if not isinstance(part, dict):
        raise Refused(f"{name} must be a mapping with keys such as “entries”.")
    return part
