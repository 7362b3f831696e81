"""Computer players. Each answers a decision from a view, and from nothing else."""
