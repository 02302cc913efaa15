"""The program behind build-aux/bench/windows."""
