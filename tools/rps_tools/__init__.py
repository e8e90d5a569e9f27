"""This package holds everything behind the `rps` command. It runs on the host computer."""
