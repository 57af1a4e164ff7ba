"""Adding another book to this one.

What only the other has, or only the other has changed, is taken over. Where both have changed the
same thing, this book keeps its own and names the conflict.
"""
