"""This package runs a class's lessons and tournaments, and makes the page of `rps report`.

That page says who played, and what their rounds show.
"""
