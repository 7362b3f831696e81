"""The kinds of campaign that the Speed Freeks rulebook gives."""
