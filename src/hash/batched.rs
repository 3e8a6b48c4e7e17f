//! The hasher of a batch: each sponge of the scheme carries one operation in each lane.
//!
//! The scheme takes each step for one lane after another. Whatever they ask for in advance waits in
//! their buffers until the last lane has had its turn, and is then hashed for all of them at once.

use super::Hasher;
use super::sponge::{SHA3_256_RATE, SHA3_512_RATE, SHA3_SUFFIX, SHAKE_SUFFIX, SHAKE128_RATE};
use super::wide::{LANES, Shape, WideKeccak, Word};

/// A buffer for each lane.
pub(crate) type Buffers<'a> = &'a mut [&'a mut [Word]];

/// Which buffers a hash is in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Place {
    /// That of every hash but the matrix. It holds one at a time.
    Passing,
    Matrix,
}

pub(crate) struct Batched<'a, K> {
    keccak: K,
    /// By [`Place`].
    buffers: [Buffers<'a>; 2],
    /// By [`Place`] and lane: how many words of the output have been read.
    read: [[usize; LANES]; 2],
    /// The lanes that carry an operation.
    count: usize,
    /// Whose turn it is. Between steps it is nobody's.
    lane: Option<usize>,
    is_rehearsing: bool,
    /// What the lanes have asked for in this step.
    wanted: Option<(Place, Shape)>,
}

impl<'a, K: WideKeccak> Batched<'a, K> {
    /// Each of `passing` must hold a ciphertext, and each of `matrices` any matrix that is started.
    #[inline(always)]
    pub(crate) fn new(
        keccak: K,
        count: usize,
        passing: Buffers<'a>,
        matrices: Buffers<'a>,
    ) -> Self {
        let (buffers, read) = ([passing, matrices], [[0; LANES]; 2]);
        Self { keccak, buffers, read, count, lane: None, is_rehearsing: false, wanted: None }
    }

    /// Notes this lane's part of the hash that ends the step. `output` is in bytes.
    fn want(&mut self, place: Place, (rate, suffix): (usize, u64), input: &[u8], output: usize) {
        let (lane, input) = (self.lane.expect("it is a lane's turn"), input.as_chunks().0);
        self.buffers[place as usize][lane][..input.len()].copy_from_slice(input);
        let wanted = (place, Shape { rate, suffix, input: input.len(), output: output >> 3 });
        debug_assert_eq!(self.wanted, (lane > 0).then_some(wanted), "one hash in each step");
        self.wanted = Some(wanted);
    }

    /// Gives this lane the next bytes of its hash.
    #[inline(always)]
    fn give(&mut self, place: Place, out: &mut [u8]) {
        let (lane, out) = (self.lane.expect("it is a lane's turn"), out.as_chunks_mut().0);
        let read = &mut self.read[place as usize][lane];
        out.copy_from_slice(&self.buffers[place as usize][lane][*read..][..out.len()]);
        *read += out.len();
    }

    #[inline]
    fn sha3(&mut self, rate: usize, input: &[u8], digest: &mut [u8]) {
        if self.is_rehearsing {
            self.want(Place::Passing, (rate, SHA3_SUFFIX), input, digest.len());
        } else {
            self.give(Place::Passing, digest);
        }
    }
}

const SHAKE128: (usize, u64) = (SHAKE128_RATE, SHAKE_SUFFIX);

impl<E, K: WideKeccak> Hasher<E> for Batched<'_, K> {
    /// Each lane's place in the output is kept here, so one of these serves them all.
    type Xof = Place;

    #[inline]
    fn f(&mut self, input: &[u8], digest: &mut [u8; 32]) -> Result<(), E> {
        self.sha3(SHA3_256_RATE, input, digest);
        Ok(())
    }

    #[inline]
    fn g(&mut self, input: &[u8], digest: &mut [[u8; 32]; 2]) -> Result<(), E> {
        self.sha3(SHA3_512_RATE, input, digest.as_flattened_mut());
        Ok(())
    }

    #[inline]
    fn expect_xof(&mut self, seed: &[u8; 32], length: usize) {
        self.want(Place::Passing, SHAKE128, seed, length);
    }

    #[inline]
    fn start_xof(&mut self, _: &[u8; 32]) -> Place {
        Place::Passing
    }

    #[inline]
    fn read(&mut self, xof: &mut Place, out: &mut [u8]) -> Result<(), E> {
        self.give(*xof, out);
        Ok(())
    }

    #[inline]
    fn start_matrix(&mut self, seed: &[u8; 32], length: usize) -> Place {
        self.want(Place::Matrix, SHAKE128, seed, length);
        Place::Matrix
    }

    #[inline]
    fn rehearse(&mut self) {
        self.is_rehearsing = true;
    }

    fn next_lane(&mut self) -> Option<usize> {
        self.lane = Some(self.lane.map_or(0, |lane| lane + 1)).filter(|&lane| lane < self.count);
        if self.lane.is_none() {
            if let Some((place, shape)) = self.wanted.take() {
                self.keccak.hash(shape, self.buffers[place as usize]);
                self.read[place as usize] = [0; LANES];
            }
            // After a rehearsal, every lane takes the step again.
            self.lane = core::mem::take(&mut self.is_rehearsing).then_some(0);
        }
        self.lane
    }
}
