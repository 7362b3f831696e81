"""What every game shares: dice, decisions, the step runner, geometry and scenes."""
