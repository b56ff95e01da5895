"""Our own migrations for django-tasks' table, made by `makemigrations django_tasks_database`.

A restore replays migrations by name, so it cannot rest on a library that may squash its own.
"""
