//! What Mines and the score server say to each other, and which wins count.
