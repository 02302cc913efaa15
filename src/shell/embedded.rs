//! Unpacks the embedded schemas and catalogues for an uninstalled program,
//! since GSettings and gettext read nothing but files.

use std::path::{Path, PathBuf};
use std::{env, fs};

use crate::config::{LOCALEDIR, PACKAGE};
use crate::files;

const SCHEMAS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/gschemas.compiled"));
const CATALOGUES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/catalogues.rs"));

/// A folder that holds the compiled schemas.
pub fn schema_folder() -> Option<PathBuf> {
    unpack(&[(PathBuf::from("gschemas.compiled"), SCHEMAS)])
}

/// A folder with the catalogues of the player's languages, if we have any.
///
/// `PARLOUR_LOCALEDIR` at run time names another, to try out a translation.
pub fn locale_folder() -> Option<PathBuf> {
    if let Some(folder) = env::var_os("PARLOUR_LOCALEDIR").filter(|folder| !folder.is_empty()) {
        return Some(folder.into());
    }
    let languages = glib::language_names_with_category("LC_MESSAGES");
    let wanted: Vec<_> = CATALOGUES
        .iter()
        .filter(|(language, _)| languages.iter().any(|name| name == language))
        .map(|&(language, bytes)| (format!("{language}/LC_MESSAGES/{PACKAGE}.mo").into(), bytes))
        .collect();
    let (first, _) = wanted.first()?;
    LOCALEDIR
        .map(PathBuf::from)
        .filter(|installed| installed.join::<&PathBuf>(first).exists())
        .or_else(|| unpack(&wanted))
}

/// Puts `contents` in the first place that takes them: the home folder may be
/// full or read-only, and the game must start all the same.
fn unpack(contents: &[(PathBuf, &[u8])]) -> Option<PathBuf> {
    let places: [fn() -> Option<PathBuf>; 3] = [
        || Some(glib::user_cache_dir().join(PACKAGE)),
        || Some(glib::user_runtime_dir().join(PACKAGE)),
        || glib::mkdtemp(glib::tmp_dir().join("parlour-XXXXXX")),
    ];
    places.iter().filter_map(|place| place()).find(|folder| {
        contents
            .iter()
            .all(|(name, bytes)| refresh(&folder.join(name), bytes))
    })
}

/// Makes `path` hold `bytes`, and says whether it does.
fn refresh(path: &Path, bytes: &[u8]) -> bool {
    fs::read(path).is_ok_and(|found| found == bytes) || files::replace(path, bytes).is_ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stale_copy_is_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("de/parlour.mo");
        assert!(refresh(&path, b"old"));
        assert!(refresh(&path, b"new"));
        assert_eq!(fs::read(&path).unwrap(), b"new");
    }

    #[test]
    fn a_place_that_cannot_be_written_is_passed_over() {
        let file = tempfile::NamedTempFile::new().unwrap();
        assert!(!refresh(&file.path().join("parlour.mo"), b"new"));
    }
}
