"""The parts of the Python worker, in a package so that no module of a solution collides."""
