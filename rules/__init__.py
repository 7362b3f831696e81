"""The games. Pure: no Discord, SQL, pictures, clock or global randomness."""
