//! Several sponges in step, one in each lane of a permutation.

use core::array::from_fn;

use super::sponge::PADDING_END;
use crate::plain::Plain;
use crate::wipe::Wiped;

/// An unoptimised caller keeps several copies of a batch's iterator. With eight lanes, those would
/// overflow a thread of 256 KB. The tests and fuzzers have debug assertions too, but need all eight.
const SPARES_STACK: bool =
    cfg!(any(saber_unoptimized, all(debug_assertions, not(feature = "_internals"))));

/// The most sponges that any engine of this target runs at once.
pub(crate) const LANES: usize = if cfg!(saber_avx2) {
    if SPARES_STACK { 4 } else { 8 }
} else if cfg!(saber_scalar_assembly) {
    3
} else {
    2
};

/// A group of no more than this many takes only this many lanes, and only their memory.
pub(crate) const FEW_LANES: usize = if cfg!(saber_avx2) { 4 } else { LANES };

/// 64 bits of a sponge's input or output.
pub(crate) type Word = [u8; 8];

/// `states[i][lane]` is word i of that lane's state, so a vector register takes one word of each.
#[derive(Clone, Copy)]
#[repr(C)]
#[cfg_attr(saber_avx2, repr(align(64)))]
#[cfg_attr(not(saber_avx2), repr(align(32)))]
pub(crate) struct States<const L: usize = LANES>(pub(crate) [[u64; L]; 25]);

impl<const L: usize> Plain for States<L> {
    const ZERO: Self = Self(Plain::ZERO);
}

/// An engine's way to hash for several operations at once.
pub(crate) trait WideKeccak: Copy {
    /// How many states this CPU permutes at once. With 1, nothing else here is called.
    fn lanes(self) -> usize;

    /// The fewest operations that are faster in step than one after another. It is at least 2.
    fn fewest(self) -> usize;

    /// Calls [`hash`] with a permutation that suits the buffers. There are [`FEW_LANES`] of them,
    /// or [`LANES`] for a larger group.
    fn hash(self, shape: Shape, buffers: &mut [&mut [Word]]);
}

/// Keccak-f\[1600\] on `L` states, of which it may leave out those that no operation can have.
pub(crate) trait Permutation<const L: usize>: Copy {
    fn permute_all(self, states: &mut States<L>);

    /// Adds each lane's words to the start of its state. All lanes have as many.
    #[inline]
    fn add(self, states: &mut States<L>, lanes: [&[Word]; L]) {
        for (lane, words) in lanes.into_iter().enumerate() {
            for (state, word) in states.0.iter_mut().zip(words) {
                state[lane] ^= u64::from_le_bytes(*word);
            }
        }
    }

    /// Copies the start of each state into its lane's words. All lanes have as many.
    #[inline]
    fn copy(self, states: &States<L>, lanes: [&mut [Word]; L]) {
        for (lane, words) in lanes.into_iter().enumerate() {
            for (word, state) in words.iter_mut().zip(&states.0) {
                *word = state[lane].to_le_bytes();
            }
        }
    }
}

/// One hash of each lane. Its sizes are in words.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Shape {
    pub(crate) rate: usize,
    /// The domain's bits, and the first bit of the padding.
    pub(crate) suffix: u64,
    pub(crate) input: usize,
    pub(crate) output: usize,
}

/// Replaces the input at the start of each lane's buffer by its hash.
#[inline(never)]
pub(crate) fn hash<const L: usize>(
    keccak: impl Permutation<L>,
    shape: Shape,
    buffers: &mut [&mut [Word]],
) {
    let buffers: &mut [_; L] = buffers.first_chunk_mut().expect("each lane has a buffer");
    let Shape { rate, suffix, input, output } = shape;
    let mut states = Wiped::<States<L>>::ZERO;

    let mut start = 0;
    loop {
        let end = input.min(start + rate);
        keccak.add(&mut states, from_fn(|lane| &buffers[lane][start..end]));
        if end < start + rate {
            for lane in 0..L {
                states.0.0[end - start][lane] ^= suffix;
                states.0.0[rate - 1][lane] ^= PADDING_END;
            }
            break;
        }
        keccak.permute_all(&mut states);
        start = end;
    }

    start = 0;
    while start < output {
        let end = output.min(start + rate);
        keccak.permute_all(&mut states);
        keccak.copy(&states, buffers.each_mut().map(|buffer| &mut buffer[start..end]));
        start = end;
    }
}
