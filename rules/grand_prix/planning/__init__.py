"""Looking ahead: what a line runs into, and which lines and gears are worth taking."""
