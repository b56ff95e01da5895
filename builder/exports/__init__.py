"""Lists as PDF, pictures, JSON and text."""
