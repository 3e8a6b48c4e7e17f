//! SHA-3 and SHAKE for an engine that can permute two states at once.
//!
//! All of Saber's inputs and outputs are whole 64-bit words, so these sponges know no smaller unit.

use super::{Background, FAhead, Follower, Hashes, Idle, State, Xof};
use crate::wipe::Wiped;

// Rates, in words.
const SHAKE128_RATE: usize = 21;
const SHA3_256_RATE: usize = 17;
const SHA3_512_RATE: usize = 9;

// The domain's bits and the first bit of the padding; then the padding's last bit.
const SHA3_SUFFIX: u64 = 0x06;
const SHAKE_SUFFIX: u64 = 0x1F;
const PADDING_END: u64 = 1 << 63;

/// How far the XOF may run ahead, in blocks. FireSaber's encapsulation has the most to pair it with.
const QUEUE_BLOCKS: usize = 17;

/// Keccak-f\[1600\].
pub(crate) trait Permutation: Copy {
    fn permute(self, state: &mut State);

    fn permute_two(self, a: &mut State, b: &mut State);

    #[inline]
    fn permute_beside(self, state: &mut State, beside: &mut impl Background) {
        match beside.next_state() {
            Some(other) => self.permute_two(state, other),
            None => self.permute(state),
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Paired<K>(pub(crate) K);

impl<K: Permutation> Hashes for Paired<K> {
    type Xof = Shake128<K>;
    type XofAhead = QueuedShake128<K>;
    type FAhead = Sha3<K, SHA3_256_RATE>;

    #[inline]
    fn f(self, input: &[u8], digest: &mut [u8; 32], beside: &mut impl Background) {
        Sha3::<K, SHA3_256_RATE>::new(self.0, input.len()).complete(input, digest, beside);
    }

    #[inline]
    fn g(self, input: &[u8], digest: &mut [[u8; 32]; 2], beside: &mut impl Background) {
        Sha3::<K, SHA3_512_RATE>::new(self.0, input.len()).complete(
            input,
            digest.as_flattened_mut(),
            beside,
        );
    }

    #[inline]
    fn xof(self, seed: &[u8; 32]) -> Shake128<K> {
        let mut state = [0; 25];
        absorb::<SHAKE128_RATE>(&mut state, seed, SHAKE_SUFFIX);
        Shake128 { keccak: self.0, state: Wiped(state), unread: 0 }
    }

    #[inline]
    fn xof_ahead(self, seed: &[u8; 32], length: usize) -> QueuedShake128<K> {
        QueuedShake128 {
            shake: self.xof(seed),
            remaining: length,
            queue: [0; QUEUE_BLOCKS * 8 * SHAKE128_RATE],
            head: 0,
            tail: 0,
        }
    }

    #[inline]
    fn f_ahead(self, length: usize) -> Self::FAhead {
        Sha3::new(self.0, length)
    }
}

/// Absorbs the first block of `input`. If `input` is shorter, it is the last, and is padded.
#[inline]
fn absorb<const RATE: usize>(state: &mut State, input: &[u8], suffix: u64) {
    let (words, stray_bytes) = input.as_chunks::<8>();
    debug_assert!(stray_bytes.is_empty());
    for (lane, word) in state[..RATE].iter_mut().zip(words) {
        *lane ^= u64::from_le_bytes(*word);
    }
    if words.len() < RATE {
        state[words.len()] ^= suffix;
        state[RATE - 1] ^= PADDING_END;
    }
}

/// Copies as many of `lanes` as fit into `out`, and returns how many that is.
#[inline]
fn squeeze(lanes: &[u64], out: &mut [u8]) -> usize {
    let words = out.as_chunks_mut::<8>().0;
    for (word, lane) in words.iter_mut().zip(lanes) {
        *word = lane.to_le_bytes();
    }
    words.len().min(lanes.len())
}

/// SHA-3 of a message whose length is known from the start.
pub(crate) struct Sha3<K, const RATE: usize> {
    keccak: K,
    state: Wiped<State>,
    length: usize,
    /// Where the next block starts. It passes `length` once the padding is in.
    position: usize,
}

impl<K: Permutation, const RATE: usize> Sha3<K, RATE> {
    #[inline]
    fn new(keccak: K, length: usize) -> Self {
        Self { keccak, state: Wiped::ZERO, length, position: 0 }
    }

    /// Absorbs the next block, if there is one and `known` holds all of it.
    #[inline]
    fn absorb_next(&mut self, known: &[u8]) -> Option<&mut State> {
        let end = self.length.min(self.position + 8 * RATE);
        absorb::<RATE>(&mut self.state, known.get(self.position..end)?, SHA3_SUFFIX);
        self.position += 8 * RATE;
        Some(&mut self.state)
    }

    #[inline]
    fn complete(&mut self, message: &[u8], digest: &mut [u8], beside: &mut impl Background) {
        debug_assert_eq!(message.len(), self.length);
        let keccak = self.keccak;
        while let Some(state) = self.absorb_next(message) {
            keccak.permute_beside(state, beside);
        }
        squeeze(&*self.state, digest);
    }
}

impl<K: Permutation> Follower for Sha3<K, SHA3_256_RATE> {
    #[inline]
    fn next_state(&mut self, known: &[u8]) -> Option<&mut State> {
        self.absorb_next(known)
    }
}

impl<K: Permutation> FAhead for Sha3<K, SHA3_256_RATE> {
    #[inline]
    fn finish(&mut self, message: &[u8], digest: &mut [u8; 32]) {
        self.complete(message, digest, &mut Idle);
    }
}

pub(crate) struct Shake128<K> {
    keccak: K,
    state: Wiped<State>,
    /// The words at the end of the current block that are still to be read.
    unread: usize,
}

impl<K> Shake128<K> {
    /// Moves unread words into `out`, and returns their size in bytes.
    #[inline]
    fn drain(&mut self, out: &mut [u8]) -> usize {
        let words = squeeze(&self.state[SHAKE128_RATE - self.unread..SHAKE128_RATE], out);
        self.unread -= words;
        8 * words
    }
}

impl<K: Permutation> Xof for Shake128<K> {
    fn read(&mut self, out: &mut [u8], beside: &mut impl Background) {
        debug_assert!(out.len().is_multiple_of(8));
        let mut filled = self.drain(out);
        while filled < out.len() {
            self.keccak.permute_beside(&mut self.state, beside);
            self.unread = SHAKE128_RATE;
            filled += self.drain(&mut out[filled..]);
        }
    }
}

/// SHAKE128 of a public seed, with a queue for the output that it makes early.
pub(crate) struct QueuedShake128<K> {
    shake: Shake128<K>,
    /// The bytes that the reader has yet to ask for.
    remaining: usize,
    /// `queue[head..tail]` comes before the unread words of `shake`.
    queue: [u8; QUEUE_BLOCKS * 8 * SHAKE128_RATE],
    head: usize,
    tail: usize,
}

impl<K: Permutation> Xof for QueuedShake128<K> {
    fn read(&mut self, out: &mut [u8], beside: &mut impl Background) {
        self.remaining -= out.len();
        let (early, fresh) = out.split_at_mut(out.len().min(self.tail - self.head));
        early.copy_from_slice(&self.queue[self.head..][..early.len()]);
        self.head += early.len();
        self.shake.read(fresh, beside);
    }
}

impl<K> Background for QueuedShake128<K> {
    fn next_state(&mut self) -> Option<&mut State> {
        let unread = 8 * self.shake.unread;
        let has_enough = self.tail - self.head + unread >= self.remaining;
        if has_enough || self.tail + unread > self.queue.len() {
            return None;
        }
        self.tail += self.shake.drain(&mut self.queue[self.tail..]);
        self.shake.unread = SHAKE128_RATE;
        Some(&mut self.shake.state)
    }
}
