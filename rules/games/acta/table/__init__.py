"""A Call to Arms at the table. Each module gives one part of a ship's card, or a panel."""
