"""Pictures that are not boards: tables, charts, rosters and brackets."""
