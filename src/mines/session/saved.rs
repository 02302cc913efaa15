//! The stored form of the game in progress: a version, the game's id and its recording.

use mines_engine::Recording;
use mines_engine::recording::DecodeError;
use records::mines::GameUid;

const VERSION: u8 = 1;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Saved {
    pub uid: GameUid,
    pub recording: Recording,
}

impl Saved {
    pub fn to_bytes(&self) -> Vec<u8> {
        [
            &[VERSION][..],
            &self.uid.0.to_le_bytes(),
            &self.recording.to_bytes(),
        ]
        .concat()
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, DecodeError> {
        let (&version, rest) = bytes.split_first().ok_or(DecodeError::Cut)?;
        if version > VERSION {
            return Err(DecodeError::Newer(version));
        }
        let (&uid, rest) = rest.split_first_chunk().ok_or(DecodeError::Cut)?;
        let recording = Recording::from_bytes(rest)?;
        recording.game().map_err(|_| DecodeError::Damaged)?;
        Ok(Self {
            uid: GameUid(u64::from_le_bytes(uid)),
            recording,
        })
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
        assert_eq!(Saved::from_bytes(&bytes), Ok(saved));
        bytes[0] = 2;
        assert_eq!(Saved::from_bytes(&bytes), Err(DecodeError::Newer(2)));
    }
}
