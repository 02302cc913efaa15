//! Backgammon rules, formats and the computer player.
