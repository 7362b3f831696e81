"""What people see, as plain data, and how their requests reach a feature."""
