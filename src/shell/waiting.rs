//! What is on its way into a database waits in a file of its own, so that neither a lock nor a
//! kill loses it. The file is named by a prefix and a number, and holds a version and the item.
//! On a full disk it stays empty, and says only that there was an item.
//!
//! All that touches the disk here blocks.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::files;

const VERSION: u32 = 1;

/// The file of one item.
#[derive(Debug)]
pub struct WaitingFile {
    path: PathBuf,
    is_stored: AtomicBool,
}

impl WaitingFile {
    /// Nothing is written yet.
    pub fn new(folder: &Path, prefix: &str, number: u64) -> Self {
        Self {
            path: folder.join(format!("{prefix}{number}")),
            is_stored: AtomicBool::new(false),
        }
    }

    /// Whether the database has the item.
    pub fn is_stored(&self) -> bool {
        self.is_stored.load(Ordering::SeqCst)
    }

    /// Says that the database has the item, so the file goes and is not written again.
    pub fn mark_stored(&self) {
        self.is_stored.store(true, Ordering::SeqCst);
        fs::remove_file(&self.path).ok();
    }

    /// Writes the item, unless the database has it.
    pub fn write<T: Serialize>(&self, item: impl FnOnce() -> T) {
        if self.is_stored() {
            return;
        }
        let json = serde_json::to_vec(&(VERSION, item())).expect("plain data");
        if glib::file_set_contents(&self.path, &json).is_err() {
            fs::File::create_new(&self.path).ok();
        }
        // The database may have taken it meanwhile.
        if self.is_stored() {
            fs::remove_file(&self.path).ok();
        }
    }
}

/// The numbers of the items that wait in `folder`, each with its file.
pub fn list(folder: &Path, prefix: &str) -> Vec<(u64, PathBuf)> {
    let item = |entry: fs::DirEntry| {
        let name = entry.file_name();
        let number = name.to_str()?.strip_prefix(prefix)?.parse().ok()?;
        Some((number, entry.path()))
    };
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(item).collect()
}

/// Hands each number to `store`, with its item if that can be read, and then deletes the file.
/// One that cannot be read stays, since a later release may be able to.
pub fn take_in<T: DeserializeOwned, E>(
    folder: &Path,
    prefix: &str,
    mut store: impl FnMut(u64, Option<T>) -> Result<(), E>,
) -> Result<(), E> {
    files::sweep_drafts(folder, |name| name.starts_with(prefix));
    for (number, path) in list(folder, prefix) {
        let json = fs::read(&path).ok();
        let item = match json.as_deref().map(serde_json::from_slice) {
            Some(Ok((VERSION, item))) => Some(item),
            _ => None,
        };
        let is_done = item.is_some() || json.is_some_and(|it| it.is_empty());
        store(number, item)?;
        if is_done {
            fs::remove_file(path).ok();
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(folder: &Path) -> Vec<String> {
        let entries = fs::read_dir(folder).unwrap().flatten();
        let mut names: Vec<_> = entries
            .map(|it| it.file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }

    #[test]
    fn a_stored_item_leaves_no_file_whichever_comes_first() {
        let folder = tempfile::tempdir().unwrap();
        let file = WaitingFile::new(folder.path(), "item-", 7);
        file.write(|| "kept");
        assert_eq!(names(folder.path()), ["item-7"]);
        file.mark_stored();
        file.write(|| "kept");
        assert!(names(folder.path()).is_empty());
    }

    #[test]
    fn only_what_was_stored_or_holds_nothing_is_deleted() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path();
        WaitingFile::new(path, "item-", 1).write(|| "kept");
        for (name, text) in [
            ("item-2", ""),
            ("item-3", r#"[2,"newer"]"#),
            ("item-4.A1B2C3", r#"[1,"ha"#),
            ("other-5", r#"[1,"other"]"#),
        ] {
            fs::write(path.join(name), text).unwrap();
        }
        let refused = take_in(path, "item-", |_, _: Option<String>| Err("locked"));
        assert_eq!(refused, Err("locked"));
        assert_eq!(names(path), ["item-1", "item-2", "item-3", "other-5"]);

        let mut seen = Vec::new();
        let note = |number, item: Option<String>| {
            seen.push((number, item));
            Ok::<_, ()>(())
        };
        take_in(path, "item-", note).unwrap();
        seen.sort();
        assert_eq!(seen, [(1, Some("kept".into())), (2, None), (3, None)]);
        assert_eq!(names(path), ["item-3", "other-5"]);
    }
}
