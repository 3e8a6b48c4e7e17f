//! SHA-3 and SHAKE on an engine's own permutation.
//!
//! All of Saber's inputs and outputs are whole 64-bit words, so these sponges know no smaller unit.

use super::{Background, Xof};
use crate::params::Plain;
use crate::wipe::Wiped;

// Rates, in words.
pub(super) const SHAKE128_RATE: usize = 21;
pub(super) const SHA3_256_RATE: usize = 17;
pub(super) const SHA3_512_RATE: usize = 9;

// The domain's bits and the first bit of the padding; then the padding's last bit.
const SHA3_SUFFIX: u64 = 0x06;
const SHAKE_SUFFIX: u64 = 0x1F;
const PADDING_END: u64 = 1 << 63;

/// Keccak-f\[1600\], on a state in whatever form suits it. Zero is the zero state.
pub(crate) trait Permutation: Copy {
    type State: Plain;

    /// Adds `words` to the lanes from `first` on.
    fn add_lanes(state: &mut Self::State, first: usize, words: &[[u8; 8]]);

    /// Copies the lanes from `first` on into `words`.
    fn copy_lanes(state: &Self::State, first: usize, words: &mut [[u8; 8]]);

    /// Permutes `state`, and advances `beside` too if there is a lane for it.
    fn permute(self, state: &mut Self::State, beside: &mut impl Background);
}

/// Absorbs one block. If it is short of the rate, it is the last, and is padded.
#[inline]
fn absorb<K: Permutation, const RATE: usize>(state: &mut K::State, block: &[u8], suffix: u64) {
    let (words, stray_bytes) = block.as_chunks::<8>();
    debug_assert!(stray_bytes.is_empty() && words.len() <= RATE);
    K::add_lanes(state, 0, words);
    if words.len() < RATE {
        K::add_lanes(state, words.len(), &[suffix.to_le_bytes()]);
        K::add_lanes(state, RATE - 1, &[PADDING_END.to_le_bytes()]);
    }
}

/// SHA-3 of a message whose length is known from the start.
pub(crate) struct Sha3<K: Permutation, const RATE: usize> {
    keccak: K,
    state: Wiped<K::State>,
    length: usize,
    /// Where the next block starts. It passes `length` once the padding is in.
    position: usize,
}

impl<K: Permutation, const RATE: usize> Sha3<K, RATE> {
    #[inline]
    pub(super) fn new(keccak: K, length: usize) -> Self {
        Self { keccak, state: Wiped::ZERO, length, position: 0 }
    }

    /// Absorbs the next block, if there is one and `known` holds all of it.
    #[inline]
    pub(super) fn absorb_next(&mut self, known: &[u8]) -> Option<&mut K::State> {
        let end = self.length.min(self.position + 8 * RATE);
        absorb::<K, RATE>(&mut self.state, known.get(self.position..end)?, SHA3_SUFFIX);
        self.position += 8 * RATE;
        Some(&mut self.state)
    }

    #[inline]
    pub(super) fn complete(
        &mut self,
        message: &[u8],
        digest: &mut [u8],
        beside: &mut impl Background,
    ) {
        debug_assert_eq!(message.len(), self.length);
        let keccak = self.keccak;
        while let Some(state) = self.absorb_next(message) {
            keccak.permute(state, beside);
        }
        K::copy_lanes(&self.state, 0, digest.as_chunks_mut().0);
    }
}

pub(crate) struct Shake128<K: Permutation> {
    keccak: K,
    state: Wiped<K::State>,
    /// The words at the end of the current block that are still to be read.
    pub(super) unread: usize,
}

impl<K: Permutation> Shake128<K> {
    #[inline]
    pub(super) fn new(keccak: K, seed: &[u8; 32]) -> Self {
        let mut shake = Self { keccak, state: Wiped::ZERO, unread: 0 };
        absorb::<K, SHAKE128_RATE>(&mut shake.state, seed, SHAKE_SUFFIX);
        shake
    }

    /// Moves unread words into `out`, and returns the part of it that is still empty.
    #[inline]
    pub(super) fn drain<'a>(&mut self, out: &'a mut [[u8; 8]]) -> &'a mut [[u8; 8]] {
        let (filled, rest) = out.split_at_mut(out.len().min(self.unread));
        K::copy_lanes(&self.state, SHAKE128_RATE - self.unread, filled);
        self.unread -= filled.len();
        rest
    }

    /// Starts the next block, once this one is drained. The caller must permute the state.
    #[inline]
    pub(super) fn next_block(&mut self) -> &mut K::State {
        self.unread = SHAKE128_RATE;
        &mut self.state
    }
}

impl<K: Permutation> Xof for Shake128<K> {
    fn read(&mut self, out: &mut [u8], beside: &mut impl Background) {
        debug_assert!(out.len().is_multiple_of(8));
        let mut rest = self.drain(out.as_chunks_mut().0);
        while !rest.is_empty() {
            self.keccak.permute(self.next_block(), beside);
            rest = self.drain(rest);
        }
    }
}
