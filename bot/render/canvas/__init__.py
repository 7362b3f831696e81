"""What every picture is made with: paints, pens, lettering, the cache and the file."""
