#!/usr/bin/env python
"""The same as the installed `battleline` command."""

from builder.config.command import main

if __name__ == "__main__":
    main()
