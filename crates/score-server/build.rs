//! Takes the leaderboard page's messages from the games' catalogues.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

/// The references of the page's messages begin so.
const SOURCES: &str = "crates/score-server/";

fn main() {
    let folder = Path::new("../../po");
    println!("cargo::rerun-if-changed={}", folder.display());
    let names = fs::read_to_string(folder.join("LINGUAS")).expect("po/LINGUAS can be read");
    let mut table = String::from("&[");
    for name in names.split_whitespace() {
        let path = folder.join(format!("{name}.po"));
        let catalogue = polib::po_file::parse(&path)
            .unwrap_or_else(|error| panic!("{} cannot be read: {error}", path.display()));
        let messages: Vec<_> = catalogue
            .messages()
            .filter(|it| it.source().contains(SOURCES) && it.is_translated() && !it.is_fuzzy())
            .filter_map(|it| Some((it.msgctxt().unwrap_or(""), it.msgid(), it.msgstr().ok()?)))
            .collect();
        let tag = name.replace('_', "-");
        writeln!(
            table,
            "Language {{ tag: {tag:?}, messages: &{messages:?} }},"
        )
        .expect("a string grows");
    }
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    fs::write(out.join("languages.rs"), table + "]").expect("OUT_DIR can be written");
}
