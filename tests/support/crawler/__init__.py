"""Follows the site's links, and presses each distinct submit button in Chromium."""
