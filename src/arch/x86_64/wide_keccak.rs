//! Keccak for batches on x86-64: four states in 256-bit vectors, or eight in 512-bit ones.

#[allow(clippy::wildcard_imports, reason = "intrinsics")]
use core::arch::x86_64::*;
use core::mem::MaybeUninit;

use zeroize::optimization_barrier;

use super::X86Engine;
use super::cpu::{Avx2, Avx512};
use crate::arch::keccak::{Words, permute};
use crate::arch::vector::Vector;
use crate::hash::wide::{LANES, Permutation, Shape, States, WideKeccak, Word, hash};

impl WideKeccak for X86Engine {
    #[inline]
    fn lanes(self) -> usize {
        match (self.avx512(), self.avx2()) {
            (Some(_), _) => LANES,
            (None, Some(_)) => 4,
            (None, None) => 1,
        }
    }

    /// Four states take hardly longer than the two of a single operation.
    #[inline]
    fn fewest(self) -> usize {
        2
    }

    #[inline]
    fn hash(self, shape: Shape, buffers: &mut [&mut [Word]]) {
        let avx2 = self.avx2().expect("there is more than one lane");
        if let Some(avx512) = self.avx512().filter(|_| buffers.len() > 4) {
            // SAFETY: `avx512` proves that the CPU has AVX-512F.
            let eight = |states: &mut _| unsafe { eight_with_avx512(avx512, states) };
            return hash(WithMoves(avx2, eight), shape, buffers);
        }
        let four = move |states: &mut _| match self.avx512() {
            // SAFETY: `avx2` proves that the CPU has AVX2.
            None => unsafe { four_with_avx2(avx2, states) },
            // SAFETY: the value proves that the CPU has AVX-512F and AVX-512VL.
            Some(_) => unsafe { four_with_avx512(avx2, states) },
        };
        hash(WithMoves(avx2, four), shape, buffers);
    }
}

/// A permutation, with the moves between buffers and states. Those take four lanes at a time at
/// either width, as wider transposes would need as many shuffles.
#[derive(Clone, Copy)]
struct WithMoves<F>(Avx2, F);

impl<const L: usize, F: Fn(&mut States<L>) + Copy> Permutation<L> for WithMoves<F> {
    #[inline]
    fn permute_all(self, states: &mut States<L>) {
        self.1(states);
    }

    #[inline]
    fn add(self, states: &mut States<L>, lanes: [&[Word]; L]) {
        // SAFETY: `self.0` proves that the CPU has AVX2.
        unsafe { add(states, &lanes) }
    }

    #[inline]
    fn copy(self, states: &States<L>, mut lanes: [&mut [Word]; L]) {
        // SAFETY: `self.0` proves that the CPU has AVX2.
        unsafe { copy(states, &mut lanes) }
    }
}

#[target_feature(enable = "avx2")]
fn four_with_avx2(avx2: Avx2, states: &mut States<4>) {
    in_aligned_frame::<__m256i, _>(Four(avx2), states);
}

/// The same source again: here the compiler has rotations, three-input logic and 32 registers.
#[target_feature(enable = "avx512f,avx512vl")]
fn four_with_avx512(avx2: Avx2, states: &mut States<4>) {
    in_aligned_frame::<__m256i, _>(Four(avx2), states);
}

#[target_feature(enable = "avx512f")]
fn eight_with_avx512(avx512: Avx512, states: &mut States<8>) {
    in_aligned_frame::<__m512i, _>(avx512, states);
}

#[inline(always)]
fn in_aligned_frame<Register, const L: usize>(
    words: impl Words<Word = [u64; L]>,
    states: &mut States<L>,
) {
    // Only an aligned local makes the compiler align the frame. Its spills would cross cache lines.
    optimization_barrier(&MaybeUninit::<Register>::uninit());
    permute(words, &mut states.0);
}

#[target_feature(enable = "avx2")]
fn add<const L: usize>(states: &mut States<L>, lanes: &[&[Word]; L]) {
    for (quad, [a, b, c, d]) in lanes.as_chunks().0.iter().enumerate() {
        let add = |state: &mut [u64; L], word| {
            let state: &mut [u64; 4] = &mut state.as_chunks_mut().0[quad];
            *state = Vector::store(_mm256_xor_si256(state.load(), word));
        };
        let (fours, rest) = states.0[..a.len()].as_chunks_mut::<4>();
        let [a, b, c, d] = [a.as_chunks::<4>(), b.as_chunks(), c.as_chunks(), d.as_chunks()];
        for (i, four) in fours.iter_mut().enumerate() {
            let words = transpose([a.0[i].load(), b.0[i].load(), c.0[i].load(), d.0[i].load()]);
            for (state, word) in four.iter_mut().zip(words) {
                add(state, word);
            }
        }
        for (i, state) in rest.iter_mut().enumerate() {
            add(state, [a.1[i], b.1[i], c.1[i], d.1[i]].load());
        }
    }
}

#[target_feature(enable = "avx2")]
fn copy<const L: usize>(states: &States<L>, lanes: &mut [&mut [Word]; L]) {
    for (quad, [a, b, c, d]) in lanes.as_chunks_mut().0.iter_mut().enumerate() {
        let of = |state: &[u64; L]| -> [u64; 4] { state.as_chunks().0[quad] };
        let (fours, rest) = states.0[..a.len()].as_chunks::<4>();
        let mut lanes =
            [a.as_chunks_mut::<4>(), b.as_chunks_mut(), c.as_chunks_mut(), d.as_chunks_mut()];
        for (i, [w, x, y, z]) in fours.iter().enumerate() {
            let words = transpose([of(w).load(), of(x).load(), of(y).load(), of(z).load()]);
            for (lane, words) in lanes.iter_mut().zip(words) {
                lane.0[i] = Vector::store(words);
            }
        }
        for (i, state) in rest.iter().enumerate() {
            for (lane, word) in lanes.iter_mut().zip(of(state)) {
                lane.1[i] = word.to_le_bytes();
            }
        }
    }
}

/// From four words of each lane to one word of each of four lanes, and back.
#[inline]
#[target_feature(enable = "avx2")]
fn transpose([a, b, c, d]: [__m256i; 4]) -> [__m256i; 4] {
    let (ab_even, ab_odd) = (_mm256_unpacklo_epi64(a, b), _mm256_unpackhi_epi64(a, b));
    let (cd_even, cd_odd) = (_mm256_unpacklo_epi64(c, d), _mm256_unpackhi_epi64(c, d));
    [
        _mm256_permute2x128_si256::<0x20>(ab_even, cd_even),
        _mm256_permute2x128_si256::<0x20>(ab_odd, cd_odd),
        _mm256_permute2x128_si256::<0x31>(ab_even, cd_even),
        _mm256_permute2x128_si256::<0x31>(ab_odd, cd_odd),
    ]
}

#[derive(Clone, Copy)]
struct Four(Avx2);

impl Words for Four {
    /// As it lies in [`States`], so that the rounds work there, and nothing is copied.
    type Word = [u64; 4];

    #[cfg_attr(not(saber_unoptimized), inline(always))]
    fn splat(self, value: u64) -> [u64; 4] {
        [value, value, value, value]
    }

    #[cfg_attr(not(saber_unoptimized), inline(always))]
    fn xor(self, a: [u64; 4], b: [u64; 4]) -> [u64; 4] {
        // SAFETY: `self` proves that the CPU has AVX2.
        Vector::store(unsafe { _mm256_xor_si256(a.load(), b.load()) })
    }

    #[cfg_attr(not(saber_unoptimized), inline(always))]
    fn chi(self, a: [u64; 4], b: [u64; 4], c: [u64; 4]) -> [u64; 4] {
        // SAFETY: `self` proves that the CPU has AVX2.
        Vector::store(unsafe {
            _mm256_xor_si256(a.load(), _mm256_andnot_si256(b.load(), c.load()))
        })
    }

    #[cfg_attr(not(saber_unoptimized), inline(always))]
    fn rotate(self, a: [u64; 4], bits: u32) -> [u64; 4] {
        let (left, right) = (self.0.splat(bits.into()), self.0.splat((64 - bits).into()));
        // SAFETY: `self` proves that the CPU has AVX2.
        Vector::store(unsafe {
            _mm256_or_si256(_mm256_sll_epi64(a.load(), left), _mm256_srl_epi64(a.load(), right))
        })
    }
}

#[cfg(test)]
mod tests {
    use core::array::from_fn;

    use shake::{ExtendableOutput, Shake128, Update};

    use super::*;
    use crate::arch::keccak::compiled;
    use crate::testing::tuned_engines;

    /// With this, any CPU that has AVX2 can try the moves of eight lanes.
    fn eight_in_turn(states: &mut States<8>) {
        let mut apart: [_; 8] = from_fn(|lane| states.0.map(|word| word[lane]));
        apart.iter_mut().for_each(compiled);
        states.0 = from_fn(|i| apart.map(|state| state[i]));
    }

    fn check(lanes: usize, hash: impl Fn(Shape, &mut [&mut [Word]])) {
        let inputs: [[Word; 44]; 8] =
            from_fn(|lane| from_fn(|i| [lane as u8, i as u8, 2, 3, 4, 5, 6, 7]));
        for input in 0..=44 {
            let (mut buffers, output) = (inputs, 44 - input);
            let shape = Shape { rate: 168 / 8, suffix: 0x1F, input, output };
            hash(shape, &mut buffers.each_mut().map(|buffer| &mut buffer[..])[..lanes]);
            for (found, mut expected) in buffers.into_iter().zip(inputs).take(lanes) {
                let shake = Shake128::default().chain(expected[..input].as_flattened());
                shake.finalize_xof_into(expected[..output].as_flattened_mut());
                assert_eq!(found, expected, "{lanes} lanes, {shape:?}");
            }
        }
    }

    #[test]
    fn each_lane_gets_its_own_hash() {
        for engine in tuned_engines() {
            let Some(avx2) = engine.avx2() else { continue };
            check(4, |shape, buffers| engine.hash(shape, buffers));
            check(engine.lanes(), |shape, buffers| engine.hash(shape, buffers));
            check(8, |shape, buffers| hash(WithMoves(avx2, eight_in_turn), shape, buffers));
        }
    }
}
