//! The file formats and playback, through the crate's public interface.

mod damage;
mod dialects;
mod export;
mod files;
mod games;
mod mouse_rules;
mod playback;
mod real_files;
