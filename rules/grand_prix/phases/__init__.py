"""The steps of a race, in the order of the rulebook."""
