//! `convert`: writes a match file again in another format.

use std::path::PathBuf;

use anyhow::{Result, bail};
use backgammon_engine::formats::{mat, sgf};

use super::match_files;
use crate::output;

#[derive(clap::Args)]
pub struct Options {
    /// A match file (.mat, .txt, .sgf, .xg or .xgp) or a saved game; - is standard input
    #[arg(value_name = "IN")]
    from: PathBuf,
    /// The file to write, whose extension picks the format: .mat or .sgf
    #[arg(value_name = "OUT")]
    to: PathBuf,
}

pub fn run(Options { from, to }: Options) -> Result<()> {
    let transcript = match_files::read(&from)?;
    let extension = to.extension().unwrap_or_default().to_ascii_lowercase();
    let text = match extension.to_str() {
        Some("mat") => mat::write(&transcript.play, &[]),
        Some("sgf") => sgf::write(&transcript.play, None),
        _ => bail!("the name {} must end in .mat or .sgf", to.display()),
    };
    match_files::warn(&from, &transcript);
    output::write(&to, text.as_bytes())
}
