//! A checked cursor over the bytes of a file. Integers are big-endian.

use super::error::{Damage, Part};

/// Reads a file front to back, and knows which part of it ends too soon.
pub(super) struct Reader<'a> {
    rest: &'a [u8],
    part: Part,
}

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self {
            rest: bytes,
            part: Part::Header,
        }
    }

    /// Names the part that the next reads belong to.
    pub fn enter(&mut self, part: Part) {
        self.part = part;
    }

    pub fn rest(&self) -> &'a [u8] {
        self.rest
    }

    pub fn take(&mut self, length: usize) -> Result<&'a [u8], Damage> {
        self.rest.split_off(..length).ok_or(Damage::Cut(self.part))
    }

    /// Splits off a section of known length.
    pub fn section(&mut self, part: Part, length: usize) -> Result<Self, Damage> {
        self.enter(part);
        let rest = self.take(length)?;
        Ok(Self { rest, part })
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N], Damage> {
        Ok(self.take(N)?.try_into().expect("`take` gives N bytes"))
    }

    pub fn u8(&mut self) -> Result<u8, Damage> {
        self.array().map(u8::from_be_bytes)
    }

    pub fn u16(&mut self) -> Result<u16, Damage> {
        self.array().map(u16::from_be_bytes)
    }

    pub fn i16(&mut self) -> Result<i16, Damage> {
        self.array().map(i16::from_be_bytes)
    }

    pub fn u24(&mut self) -> Result<u32, Damage> {
        let [high, middle, low] = self.array()?;
        Ok(u32::from_be_bytes([0, high, middle, low]))
    }

    pub fn u32(&mut self) -> Result<u32, Damage> {
        self.array().map(u32::from_be_bytes)
    }

    /// The bytes up to a zero, which is consumed.
    pub fn terminated(&mut self) -> Result<&'a [u8], Damage> {
        let length = self.rest.iter().position(|&byte| byte == 0);
        let text = self.take(length.ok_or(Damage::Cut(self.part))?)?;
        self.take(1)?;
        Ok(text)
    }

    /// A length byte, then that many bytes.
    pub fn prefixed(&mut self) -> Result<&'a [u8], Damage> {
        let length = self.u8()?;
        self.take(length.into())
    }

    /// `count` pairs of bytes, as the formats list cells.
    pub fn pairs(&mut self, count: u16) -> Result<&'a [[u8; 2]], Damage> {
        Ok(self.take(2 * usize::from(count))?.as_chunks().0)
    }
}
