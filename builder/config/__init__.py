"""Settings, routes, and the `battleline` command."""
