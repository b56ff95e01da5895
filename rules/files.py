"""Rule sets as files: YAML or JSON documents whose lists are joined into one Catalogue."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import yaml
from pydantic import ValidationError

from rules.engine.catalogue import Catalogue
from rules.engine.evaluator import first_fault
from rules.engine.limits import Refused
from rules.engine.text import decode
from rules.games import evaluator_for

SafeLoader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


def folder_files(folder: Path) -> dict[str, bytes]:
    paths = folder.rglob("*.yaml")
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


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
    try:
        part = yaml.load(decode(data), SafeLoader)
    except yaml.YAMLError as error:
        raise Refused(f"{name} is not valid YAML: {' '.join(str(error).split())}") from None
    if not isinstance(part, dict):
        raise Refused(f"{name} must be a mapping with keys such as “entries”.")
    return part
