"""Looking ahead: what a route runs into, and which routes and gears are worth taking."""
