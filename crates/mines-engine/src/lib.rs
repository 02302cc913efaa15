//! Minesweeper rules, solver, generator and file formats.
