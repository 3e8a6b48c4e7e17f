//! The hashes of an engine that can permute two states at once.

use super::sponge::{Permutation, SHA3_256_RATE, SHA3_512_RATE, SHAKE128_RATE, Sha3, Shake128};
use super::{Background, FAhead, Follower, Hashes, Idle, State, Xof};

/// How far the XOF may run ahead, in words. FireSaber's encapsulation has 17 blocks to pair it with.
const QUEUE: usize = 17 * SHAKE128_RATE;

/// Keccak-f\[1600\] on a plain [`State`].
pub(crate) trait Keccak: Copy {
    /// Permutes `state`, and advances `beside` too if there is a lane for it.
    fn permute(self, state: &mut State, beside: &mut impl Background);
}

impl<K: Keccak> Permutation for K {
    type State = State;

    #[inline]
    fn add_lanes(state: &mut State, first: usize, words: &[[u8; 8]]) {
        for (lane, word) in state[first..].iter_mut().zip(words) {
            *lane ^= u64::from_le_bytes(*word);
        }
    }

    #[inline]
    fn copy_lanes(state: &State, first: usize, words: &mut [[u8; 8]]) {
        for (word, lane) in words.iter_mut().zip(&state[first..]) {
            *word = lane.to_le_bytes();
        }
    }

    #[inline]
    fn permute(self, state: &mut State, beside: &mut impl Background) {
        Keccak::permute(self, state, beside);
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Paired<K>(pub(crate) K);

impl<K: Keccak> Hashes for Paired<K> {
    type Xof = Shake128<K>;
    type XofAhead = QueuedShake128<K>;
    type FAhead = Sha3<K, SHA3_256_RATE>;

    #[inline]
    fn f(self, input: &[u8], digest: &mut [u8; 32], beside: &mut impl Background) {
        Sha3::<K, SHA3_256_RATE>::new(self.0, input.len()).complete(input, digest, beside);
    }

    #[inline]
    fn g(self, input: &[u8], digest: &mut [[u8; 32]; 2], beside: &mut impl Background) {
        let mut sha3 = Sha3::<K, SHA3_512_RATE>::new(self.0, input.len());
        sha3.complete(input, digest.as_flattened_mut(), beside);
    }

    #[inline]
    fn xof(self, seed: &[u8; 32]) -> Shake128<K> {
        Shake128::new(self.0, seed)
    }

    #[inline]
    fn xof_ahead(self, seed: &[u8; 32], length: usize) -> QueuedShake128<K> {
        QueuedShake128 {
            shake: self.xof(seed),
            remaining: length >> 3,
            queue: [[0; 8]; QUEUE],
            head: 0,
            tail: 0,
        }
    }

    #[inline]
    fn f_ahead(self, length: usize) -> Self::FAhead {
        Sha3::new(self.0, length)
    }
}

impl<K: Keccak> Follower for Sha3<K, SHA3_256_RATE> {
    #[inline]
    fn next_state(&mut self, known: &[u8]) -> Option<&mut State> {
        self.absorb_next(known)
    }
}

impl<K: Keccak> FAhead for Sha3<K, SHA3_256_RATE> {
    #[inline]
    fn finish(&mut self, message: &[u8], digest: &mut [u8; 32]) {
        self.complete(message, digest, &mut Idle);
    }
}

/// SHAKE128 of a public seed, with a queue for the output that it makes early.
pub(crate) struct QueuedShake128<K: Keccak> {
    shake: Shake128<K>,
    /// The words that the reader has yet to ask for.
    remaining: usize,
    /// `queue[head..tail]` comes before the unread words of `shake`.
    queue: [[u8; 8]; QUEUE],
    head: usize,
    tail: usize,
}

impl<K: Keccak> Xof for QueuedShake128<K> {
    fn read(&mut self, out: &mut [u8], beside: &mut impl Background) {
        let out = out.as_chunks_mut().0;
        self.remaining -= out.len();
        let (early, fresh) = out.split_at_mut(out.len().min(self.tail - self.head));
        early.copy_from_slice(&self.queue[self.head..][..early.len()]);
        self.head += early.len();
        self.shake.read(fresh.as_flattened_mut(), beside);
    }
}

impl<K: Keccak> Background for QueuedShake128<K> {
    fn next_state(&mut self) -> Option<&mut State> {
        let tail = self.tail + self.shake.unread;
        if tail - self.head >= self.remaining {
            return None;
        }
        self.shake.drain(self.queue.get_mut(self.tail..tail)?);
        self.tail = tail;
        Some(self.shake.next_block())
    }
}
