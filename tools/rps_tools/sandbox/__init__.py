"""This package runs other people's code in worker processes, within limits of time and memory."""
