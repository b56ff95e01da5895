"""Runs Typst. It gets a list as JSON data, so that no one's text is ever markup."""

import json
import threading
from collections.abc import Mapping
from functools import cache
from typing import Any, Literal

import typst
from django.conf import settings

from builder.core import jobs

TEMPLATES = settings.ASSETS / "templates" / "pdf"
#: Typst reads an SVG only if it has this attribute.
NAMESPACE = 'xmlns="http://www.w3.org/2000/svg"'

_per_thread = threading.local()


def typeset(template: str, data: Mapping[str, Any], output: Literal["pdf", "png"]) -> bytes:
    """Call it during a `jobs.turn()`. In a PNG, each point of the page is one pixel."""
    encoded = json.dumps(data, default=vars)
    return jobs.on_spare_core(lambda: _compile(template, encoded, output))


def _compile(template: str, data: str, output: Literal["pdf", "png"]) -> bytes:
    compilers: dict[str, typst.Compiler] = vars(_per_thread)
    if template not in compilers:
        compilers[template] = typst.Compiler(
            TEMPLATES / template, root=TEMPLATES, font_paths=fonts()
        )
    made = compilers[template].compile(
        format=output, sys_inputs={"data": data}, ppi=72, pdf_tags=False
    )
    assert isinstance(made, bytes)
    return made


@cache
def fonts() -> typst.Fonts:
    """Ours first. The system's fonts supply other scripts, such as CJK."""
    return typst.Fonts(font_paths=[TEMPLATES / "fonts"])
