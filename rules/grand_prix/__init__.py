"""Grand Prix, after Death Race 40,000 by Yellowfish."""
