"""The parts of backgammon.py."""
