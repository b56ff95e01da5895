"""Each game's glossary: the YAML files in the folder of its name, in the order of their names."""

from functools import cache
from pathlib import Path
from pkgutil import resolve_name

from pydantic import TypeAdapter

from rules.engine.glossary import Definition, Definitions

FILE = TypeAdapter(dict[str, tuple[Definition, ...]], config={"defer_build": True})


@cache
def definitions(game: str) -> Definitions:
    import yaml  # Slow to import, and checking a list needs none.

    found: dict[str, tuple[Definition, ...]] = {}
    for path in sorted(Path(__file__).parent.glob("*/*.yaml")):
        if path.parent.name == game:
            groups = yaml.safe_load(path.read_bytes())
            for term in (term for terms in groups.values() for term in terms):
                if isinstance(term.get("table"), str):
                    term["table"] = tuple(resolve_name(term["table"])())
            found |= FILE.validate_python(groups)
    return found
