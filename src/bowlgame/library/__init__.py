"""The public classes and functions, and the use cases that both front ends share."""
