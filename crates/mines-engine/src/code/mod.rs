//! Boards that can be shared: short codes and the Board of the Day.
