"""Rolling Road: two forces race down a table whose terrain scrolls back at them."""
