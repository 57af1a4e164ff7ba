"""The public classes and functions, and nothing else."""
