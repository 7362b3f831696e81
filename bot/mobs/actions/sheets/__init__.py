"""A mob as a spreadsheet, and back."""
