"""Plumbing that every app uses: errors, request limits, jobs, pagination and spreadsheets."""
