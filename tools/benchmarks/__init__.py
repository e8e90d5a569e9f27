"""The measurements behind `rps bench`."""
