"""The template tags that draw arc diagrams."""

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from rules.engine.arcs import ArcDiagram, ship_svg, weapon_svg
from rules.engine.profile import Table

register = template.Library()


@register.simple_tag
def ship_arcs(diagram: ArcDiagram) -> SafeString:
    return mark_safe(
        ship_svg(diagram, format_html('role="img" aria-label="{}"', diagram.description))
    )


@register.simple_tag
def weapon_arcs(table: Table, row: int, column: int) -> SafeString:
    """The mark for a cell that names arcs. Its words are the text alternative."""
    arcs = table.arcs[row] if column == table.arc_column else ()
    return mark_safe(weapon_svg(arcs, 'class="arc" aria-hidden="true"') if arcs else "")
