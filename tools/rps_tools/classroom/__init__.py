"""What `rps report` says about a class: who played, and what their rounds show."""
