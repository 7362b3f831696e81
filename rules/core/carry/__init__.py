"""What lasts between battles: rosters, teams and crews."""
