"""A whole game as a spreadsheet, read as people type one and written so that it reads back."""
