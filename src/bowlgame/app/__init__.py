"""The use cases, each written once for the commands, the pages and the library."""
