"""A campaign's standings and results, as tables to show or export."""
