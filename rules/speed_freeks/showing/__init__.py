"""A battle for the eye: scenes, descriptions, datasheets and luck."""
