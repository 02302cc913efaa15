//! A computer player that sees only what a person sees.
