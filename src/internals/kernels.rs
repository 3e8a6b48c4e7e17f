//! An engine's packing, sampling, comparison and hashing.

use crate::arch::{Engine, NativeHasher, detect};
use crate::hash::Hasher;
use crate::plain::Bytes;
use crate::ring::{Kernels, Poly, SecretPoly};

fn whole<B: Bytes>(mut bytes: &[u8]) -> &B {
    B::take(&mut bytes).filter(|_| bytes.is_empty()).expect("one packed polynomial")
}

#[inline]
pub fn pack(bits: usize, poly: &Poly, mut out: &mut [u8]) {
    assert_eq!(out.len(), 32 * bits);
    with_width!(bits, [1 3 4 6 10 12 13], |W| {
        detect().pack::<W>(poly, Bytes::take_mut(&mut out).unwrap());
    });
}

#[inline]
pub fn unpack(bits: usize, packed: &[u8], out: &mut Poly) {
    with_width!(bits, [1 3 4 6 10 12 13], |W| detect().unpack::<W>(whole(packed), out));
}

#[inline]
pub fn sample(mu: usize, coins: &[u8], out: &mut SecretPoly) {
    with_width!(mu, [6 8 10], |Mu| detect().sample::<Mu>(whole(coins), out));
}

#[must_use]
#[inline]
pub fn difference(bits: usize, a: &[u8], b: &[u8]) -> u32 {
    with_width!(bits, [1 3 4 6 10 12 13], |W| detect().difference::<W>(whole(a), whole(b)))
}

/// A request to the hasher.
pub enum Hashing<'a> {
    F(&'a [u8], &'a mut [u8; 32]),
    G(&'a [u8], &'a mut [[u8; 32]; 2]),
    Xof(&'a [u8; 32], &'a mut [u8]),
    StartMatrix(&'a [u8; 32], usize),
    ReadMatrix(&'a mut [u8]),
    StartMessage(usize),
    MessageBegins(&'a [u8]),
    FinishMessage(&'a [u8], &'a mut [u8; 32]),
}

impl Hashing<'_> {
    /// A new hasher, as a function that takes requests.
    #[inline]
    pub fn hasher() -> impl FnMut(Hashing) {
        fn serve<H: Hasher>(mut hasher: H) -> impl FnMut(Hashing) {
            let mut matrix = None;
            move |request| match request {
                Hashing::F(input, digest) => _ = hasher.f(input, digest),
                Hashing::G(input, digest) => _ = hasher.g(input, digest),
                Hashing::Xof(seed, out) => {
                    let xof = &mut hasher.start_xof(seed);
                    _ = hasher.read(xof, out);
                }
                Hashing::StartMatrix(seed, length) => {
                    matrix = Some(hasher.start_matrix(seed, length));
                }
                Hashing::ReadMatrix(out) => _ = hasher.read(matrix.as_mut().unwrap(), out),
                Hashing::StartMessage(length) => hasher.start_message(length),
                Hashing::MessageBegins(known) => hasher.message_begins(known),
                Hashing::FinishMessage(message, digest) => {
                    _ = hasher.finish_message(message, digest);
                }
            }
        }
        serve::<NativeHasher>(detect().hasher())
    }
}

/// Hands `visit` each of the engine's own permutations to run: of `one` state, of `two`, and of a `batch`.
#[cfg_attr(not(saber_neon), expect(unused, reason = "only AArch64 is modelled"))]
pub fn permutations(mut visit: impl FnMut(&str, &mut dyn FnMut())) {
    #[cfg(saber_neon)]
    {
        use crate::hash::paired::Keccak;
        use crate::hash::wide::{Permutation, WideKeccak};

        let (engine, [a, b], mut states) = (detect(), &mut [[0; 25]; 2], crate::plain::Plain::ZERO);
        visit("one", &mut || engine.permute(a, None));
        if engine.has_two_lanes() {
            visit("two", &mut || engine.permute(a, Some(b)));
        }
        if engine.lanes() > 1 {
            visit("batch", &mut || engine.permute_all(&mut states));
        }
    }
}
