"""Each `rps` command has a module here, with `add_arguments(parser)` and `run(args)`."""
