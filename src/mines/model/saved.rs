//! The stored form of the game in progress: a version, the game's id and its recording,
//! which the entries of a journal continue.

use std::path::Path;

use mines_engine::Recording;
use mines_engine::recording::DecodeError;
use records::mines::GameUid;
use shell::i18n::gettext_f;

const VERSION: u8 = 1;

#[derive(Clone, Debug, PartialEq, Eq, glib::Boxed)]
#[boxed_type(name = "MinesSaved")]
pub struct Saved {
    pub uid: GameUid,
    pub recording: Recording,
}

impl Saved {
    /// A game that is told from all others from here on.
    pub fn new(recording: Recording) -> Self {
        Self {
            uid: GameUid(rand::random()),
            recording,
        }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        [
            &[VERSION][..],
            &self.uid.0.to_le_bytes(),
            &self.recording.to_bytes(),
        ]
        .concat()
    }

    pub fn uid_in(bytes: &[u8]) -> Option<GameUid> {
        Some(GameUid(u64::from_le_bytes(*bytes.get(1..)?.first_chunk()?)))
    }

    pub fn read(bytes: &[u8], journal: &[(usize, Vec<u8>)]) -> Result<Self, DecodeError> {
        let (&version, rest) = bytes.split_first().ok_or(DecodeError::Cut)?;
        if version > VERSION {
            return Err(DecodeError::Newer(version));
        }
        let (&uid, rest) = rest.split_first_chunk().ok_or(DecodeError::Cut)?;
        let mut recording = Recording::from_bytes(rest)?;
        for (place, entry) in journal {
            if *place > recording.events.len() {
                return Err(DecodeError::Cut);
            }
            recording.events.truncate(*place);
            recording.append(entry)?;
        }
        recording.game().map_err(|_| DecodeError::Damaged)?;
        Ok(Self {
            uid: GameUid(u64::from_le_bytes(uid)),
            recording,
        })
    }
}

/// Keeps a saved game that cannot be read in a file. Either way, the player is to be told this.
pub async fn set_aside(folder: &Path, bytes: Vec<u8>) -> Result<String, String> {
    let path = folder.join(format!("mines-unreadable-game-{}", shell::locale::now()));
    match shell::files::write(&gio::File::for_path(&path), bytes).await {
        Ok(()) => Ok(gettext_f(
            "The saved game is damaged or from a newer version. It was set aside as {file}.",
            &[("file", &path.to_string_lossy())],
        )),
        Err(error) => Err(gettext_f(
            "The saved game is damaged or from a newer version, and could not be set aside: {cause}",
            &[("cause", &error.to_string())],
        )),
    }
}

#[cfg(test)]
mod tests {
    use mines_engine::{Level, Setup};

    use super::*;

    #[test]
    fn version_1_reads_back_and_a_later_one_is_refused() {
        let saved = Saved {
            uid: GameUid(258),
            recording: Recording::new(Setup::new(Level::Easy.spec(), 5)),
        };
        let mut bytes = saved.to_bytes();
        assert!(bytes.starts_with(b"\x01\x02\x01\0\0\0\0\0\0PMR"));
        assert_eq!(Saved::read(&bytes, &[]), Ok(saved));
        bytes[0] = 2;
        assert_eq!(Saved::read(&bytes, &[]), Err(DecodeError::Newer(2)));
    }
}
