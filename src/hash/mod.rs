//! F, G and XOF.
//!
//! Saber's hashes form two chains that do not wait for each other: the matrix's XOF on one side,
//! and the hashes of the message, the keys and the ciphertext on the other. An engine that can run
//! two sponges for little more than the price of one gains by pairing them. So every call names
//! the work that may advance `beside` it. That changes when a permutation runs, and never a result.

#![cfg_attr(not(saber_vectors), allow(dead_code, reason = "only those engines have a second lane"))]

#[cfg(feature = "90s")]
mod nineties;
#[cfg(saber_vectors)]
pub(crate) mod paired;
#[cfg(not(saber_thumb2))]
mod serial;
#[cfg(saber_thumb2)]
pub(crate) mod single;
#[cfg(any(saber_vectors, saber_thumb2))]
pub(crate) mod sponge;

#[cfg(feature = "90s")]
pub(crate) use nineties::Sha2AndAes;
#[cfg(not(saber_thumb2))]
pub(crate) use serial::Serial;

/// The state of Keccak-f\[1600\].
pub(crate) type State = [u64; 25];

/// An implementation of the three hash functions.
pub(crate) trait Hashes: Copy {
    type Xof: Xof;
    type XofAhead: Xof + Background;
    type FAhead: FAhead;

    fn f(self, input: &[u8], digest: &mut [u8; 32], beside: &mut impl Background);

    fn g(self, input: &[u8], digest: &mut [[u8; 32]; 2], beside: &mut impl Background);

    fn xof(self, seed: &[u8; 32]) -> Self::Xof;

    /// The first `length` bytes of the XOF of a public seed, which may be made before they are read.
    fn xof_ahead(self, seed: &[u8; 32], length: usize) -> Self::XofAhead;

    /// F of a public message of `length` bytes, which may start before all of them are known.
    fn f_ahead(self, length: usize) -> Self::FAhead;
}

pub(crate) trait Xof {
    /// Fills `out`, whose length is a multiple of 8, with the next bytes.
    fn read(&mut self, out: &mut [u8], beside: &mut impl Background);
}

/// Hashing that trails a message while it is being written.
pub(crate) trait Follower {
    /// As [`Background::next_state`], where `known` is the start of the message.
    fn next_state(&mut self, known: &[u8]) -> Option<&mut State> {
        let _ = known;
        None
    }

    /// The work that `known` allows.
    #[inline]
    fn following<'a>(&'a mut self, known: &'a [u8]) -> impl Background {
        Following(self, known)
    }
}

pub(crate) trait FAhead: Follower {
    /// Hashes what is left of the whole `message`.
    fn finish(&mut self, message: &[u8], digest: &mut [u8; 32]);
}

/// F that waits for the whole message, for an engine with one lane. It holds no state until then.
pub(crate) struct Deferred<H>(pub(crate) H);

impl<H> Follower for Deferred<H> {}

impl<H: Hashes> FAhead for Deferred<H> {
    #[inline]
    fn finish(&mut self, message: &[u8], digest: &mut [u8; 32]) {
        self.0.f(message, digest, &mut Idle);
    }
}

/// Hashing that is needed later, and can advance now if a lane is free.
pub(crate) trait Background {
    /// A state that is ready for its next permutation. The caller must apply it.
    fn next_state(&mut self) -> Option<&mut State> {
        None
    }
}

/// No work.
pub(crate) struct Idle;

impl Background for Idle {}

impl Follower for Idle {}

struct Following<'a, F: ?Sized>(&'a mut F, &'a [u8]);

impl<F: Follower + ?Sized> Background for Following<'_, F> {
    #[inline]
    fn next_state(&mut self) -> Option<&mut State> {
        self.0.next_state(self.1)
    }
}

/// The first one's work, and the second's when that has run out.
impl<A: Background, B: Background> Background for (&mut A, B) {
    #[inline]
    fn next_state(&mut self) -> Option<&mut State> {
        self.0.next_state().or_else(|| self.1.next_state())
    }
}
