"""A small Discord on loopback, for what simcord does not model: retries, the gateway and real processes."""
