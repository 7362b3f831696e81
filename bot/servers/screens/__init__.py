"""What people see of it, and its taps."""
