//! The secret that makes a nickname the player's own.

use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::os::unix::fs::OpenOptionsExt;
use std::path::Path;

use sha2::{Digest, Sha256};

use crate::Address;

const FORMAT: &str = "parlour-identity-1";
const OWNER_ONLY: u32 = 0o600;

/// A random secret that never leaves the player's machine.
pub struct Identity {
    secret: String,
}

/// What one server knows a player by.
#[derive(Clone, PartialEq, Eq)]
pub struct Token(pub(crate) String);

impl Identity {
    /// Reads the identity at `path`, making one if there is none. A file that
    /// holds something else is an error, and stays as it is.
    pub fn load_or_create(path: &Path) -> io::Result<Self> {
        if !path.try_exists()? {
            create(path)?;
        }
        let text = fs::read_to_string(path)?;
        let mut words = text.trim_start_matches('\u{FEFF}').split_whitespace();
        match (words.next(), words.next()) {
            (Some(FORMAT), Some(secret)) if secret.len() == 64 => Ok(Self {
                secret: secret.into(),
            }),
            _ => Err(io::Error::new(
                io::ErrorKind::InvalidData,
                "the file holds no identity",
            )),
        }
    }

    /// The token for a server. Each host gets another, so that the operator of
    /// one server cannot pose as the player on the next.
    pub fn token(&self, server: &Address) -> Token {
        let digest = Sha256::digest(format!("{} {}", self.secret, server.host()));
        Token(format!("{digest:x}"))
    }
}

fn create(path: &Path) -> io::Result<()> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    let [high, low]: [u128; 2] = rand::random();
    let draft = path.with_extension("new");
    let mut file = OpenOptions::new()
        .write(true)
        .create(true)
        .truncate(true)
        .mode(OWNER_ONLY)
        .open(&draft)?;
    writeln!(file, "{FORMAT} {high:032x}{low:032x}")?;
    file.sync_all()?;
    fs::rename(draft, path)
}

#[cfg(test)]
mod tests {
    use std::os::unix::fs::PermissionsExt;

    use super::*;

    fn token(path: &Path, server: &str) -> String {
        let identity = Identity::load_or_create(path).unwrap();
        identity.token(&server.parse().unwrap()).0
    }

    #[test]
    fn a_token_belongs_to_one_player_on_one_host() {
        let folder = tempfile::tempdir().unwrap();
        let (mine, yours) = (folder.path().join("a/mine"), folder.path().join("yours"));
        let first = token(&mine, "http://one.example:81");
        assert_eq!(token(&mine, "https://ONE.example/"), first);
        assert_ne!(token(&mine, "two.example"), first);
        assert_ne!(token(&yours, "one.example"), first);
        assert_eq!(fs::metadata(&mine).unwrap().permissions().mode() & 0o077, 0);

        let resaved = fs::read_to_string(&mine).unwrap().replace('\n', "\r\n");
        fs::write(&yours, format!("\u{FEFF}{resaved}")).unwrap();
        assert_eq!(token(&yours, "one.example"), first);
    }

    #[test]
    fn another_file_is_never_overwritten() {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, "parlour-identity-2 later").unwrap();
        assert!(Identity::load_or_create(file.path()).is_err());
        assert_eq!(fs::read(&file).unwrap(), b"parlour-identity-2 later");
    }
}
