"""A second evaluator behind the same protocol, for BattleScribe and New Recruit data."""
