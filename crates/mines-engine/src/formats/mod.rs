//! The community’s board and replay files.
