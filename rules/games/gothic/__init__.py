"""Gothic fleet actions, under the White Dwarf 225 fan rules."""
