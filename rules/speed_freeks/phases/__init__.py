"""A round, as steps named in the rulebook's words."""
