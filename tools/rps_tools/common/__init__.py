"""This package has what every command needs: errors, output, paths, users' text and the builds."""
