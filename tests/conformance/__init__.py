"""Runs the roster cases of the BattleScribe conformance suite: python -m tests.conformance PATH"""
