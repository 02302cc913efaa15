//! Writing files without losing what was there.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result};

/// Writes the file at `path`. If that fails, as on a full disk, an older file stays whole.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let written = match fs::canonicalize(path) {
        Ok(real_path) if real_path.is_file() => replace(&real_path, bytes),
        // A new file, or a pipe or device, which must stay what it is.
        _ => fs::write(path, bytes),
    };
    written.with_context(|| format!("cannot write {}", path.display()))
}

/// Fails now, rather than after long work, if `path` is in a folder that does not exist.
pub fn check_folder(path: &Path) -> Result<()> {
    let folder = Path::new(".").join(path).with_file_name(".");
    let found = fs::metadata(folder).map(drop);
    found.with_context(|| format!("cannot write {}", path.display()))
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // Renaming would overrule a write protection, so ask for the right to write first.
    let permissions = File::options()
        .write(true)
        .open(path)?
        .metadata()?
        .permissions();
    let folder = path
        .parent()
        .expect("a file's real path should have a folder");
    let mut draft = tempfile::NamedTempFile::new_in(folder)?;
    draft.write_all(bytes)?;
    draft.as_file().set_permissions(permissions)?;
    draft.persist(path)?;
    Ok(())
}
