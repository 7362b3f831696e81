"""What a game is made of: its tables, its rulebook and the packs that change them."""
