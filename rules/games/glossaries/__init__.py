"""Each game's glossary: the YAML files in the folder of its name, in the order of their names."""

from functools import cache
from pathlib import Path

from pydantic import TypeAdapter

from rules.engine.glossary import Definition, Definitions

FILE = TypeAdapter(dict[str, tuple[Definition, ...]], config={"defer_build": True})


@cache
def definitions(game: str) -> Definitions:
    import yaml  # Slow to import, and checking a list needs none.

    found: dict[str, tuple[Definition, ...]] = {}
    for path in sorted(Path(__file__).parent.glob("*/*.yaml")):
        if path.parent.name == game:
            found |= FILE.validate_python(yaml.safe_load(path.read_bytes()))
    return found
