//! The hashes of the 90s sets: F is SHA-256, G is SHA-512, and XOF is AES-256 in counter mode.
//!
//! The `sha2` and `aes` crates find the CPU's instructions for them. Without those, `aes` is
//! bit-sliced, and so has no tables.

use aes::Aes256Enc;
use ctr::Ctr128BE;
use ctr::cipher::{KeyIvInit, StreamCipher};
use sha2::digest::{FixedOutput, Update};
use sha2::{Sha256, Sha512};

use super::{Background, Deferred, Hashes, Xof};
use crate::wipe::Wiped;

#[derive(Clone, Copy)]
pub(crate) struct Sha2AndAes;

type Keystream = Ctr128BE<Aes256Enc>;

impl Hashes for Sha2AndAes {
    type Xof = Keystream;
    type XofAhead = Keystream;
    type FAhead = Deferred<Self>;

    #[inline(never)]
    fn f(self, input: &[u8], digest: &mut [u8; 32], _: &mut impl Background) {
        Sha256::default().chain(input).finalize_into(digest.into());
    }

    #[inline(never)]
    fn g(self, input: &[u8], digest: &mut [[u8; 32]; 2], _: &mut impl Background) {
        let mut whole = Wiped::<[u8; 64]>::ZERO;
        Sha512::default().chain(input).finalize_into((&mut *whole).into());
        digest.as_flattened_mut().copy_from_slice(&*whole);
    }

    /// In a frame of its own, so that the caller holds no second copy of the round keys.
    #[inline(never)]
    fn xof(self, seed: &[u8; 32]) -> Keystream {
        Keystream::new(seed.into(), &[0; 16].into())
    }

    #[inline]
    fn xof_ahead(self, seed: &[u8; 32], _: usize) -> Keystream {
        self.xof(seed)
    }

    #[inline]
    fn f_ahead(self, _: usize) -> Deferred<Self> {
        Deferred(self)
    }
}

impl Xof for Keystream {
    fn read(&mut self, out: &mut [u8], _: &mut impl Background) {
        // It fails only if the 128-bit counter would wrap.
        let result = self.try_write_keystream(out);
        debug_assert!(result.is_ok());
    }
}

impl Background for Keystream {}
