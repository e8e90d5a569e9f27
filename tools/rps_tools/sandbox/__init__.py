"""Running other people's code within limits."""
