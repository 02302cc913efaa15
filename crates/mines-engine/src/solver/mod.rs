//! Exact odds, deductions with their reasons, and verdicts on moves.
