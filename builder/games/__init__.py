"""Which rule sets someone may use, and their reference pages."""
