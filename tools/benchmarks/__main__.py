import argparse

from benchmarks import command

parser = argparse.ArgumentParser(prog="python -m benchmarks", description=command.__doc__)
command.add_arguments(parser)
command.run(parser.parse_args())
