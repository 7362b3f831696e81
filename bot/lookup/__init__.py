"""Looking up rules, datasheets and cards."""
