"""Lists as PDF, JSON and text."""
