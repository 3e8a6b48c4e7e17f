//! Turns the fuzzer's bytes into arguments.

use saber_kem::oracle::formats::read::Reading;
use saber_kem::oracle::formats::{Format, WIDTHS};

/// The bytes that are left. Zeros follow them, so that no input is too short to run.
#[derive(Debug)]
pub struct Choices<'a>(pub &'a [u8]);

impl Choices<'_> {
    /// Overwrites `out` with the next bytes.
    pub fn fill(&mut self, out: &mut [u8]) {
        let (next, rest) = self.0.split_at(out.len().min(self.0.len()));
        out.fill(0);
        out[..next.len()].copy_from_slice(next);
        self.0 = rest;
    }

    /// The next bytes.
    pub fn array<const LEN: usize>(&mut self) -> [u8; LEN] {
        let mut array = [0; LEN];
        self.fill(&mut array);
        array
    }

    /// A number below `limit`, from one byte if that is enough, or else from two.
    pub fn below(&mut self, limit: usize) -> usize {
        let mut bytes = [0; 2];
        self.fill(&mut bytes[..if limit <= 256 { 1 } else { 2 }]);
        usize::from(u16::from_le_bytes(bytes)) % limit
    }

    /// Whether the next byte is odd.
    pub fn flag(&mut self) -> bool {
        self.below(2) == 1
    }

    /// The one of `items` whose index is next.
    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    /// What a user may say of a file, from two bytes. Zeros say nothing.
    pub fn reading(&mut self) -> Reading {
        let format = self.below(1 + Format::ALL.len()).checked_sub(1).map(|i| Format::ALL[i]);
        let byte = self.below(256);
        let stated_width = Some(byte % 128).filter(|bits| WIDTHS.contains(bits));
        Reading { format, stated_width, is_wide: byte >= 128, ..Reading::default() }
    }
}
