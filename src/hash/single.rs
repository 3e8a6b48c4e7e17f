//! The hashes of an engine with one permutation of its own, in as little stack and code as can be.

use super::sponge::{Permutation, SHA3_256_RATE, SHA3_512_RATE, Sha3, Shake128};
use super::{Background, Deferred, Hashes, Idle, Xof};

#[derive(Clone, Copy, Default)]
pub(crate) struct Single<K>(pub(crate) K);

impl<K: Permutation> Single<K> {
    /// In a frame of its own, so that the state does not add to the caller's.
    #[inline(never)]
    fn sha3<const RATE: usize>(self, input: &[u8], digest: &mut [u8]) {
        Sha3::<K, RATE>::new(self.0, input.len()).complete(input, digest, &mut Idle);
    }
}

impl<K: Permutation> Hashes for Single<K> {
    type Xof = SingleXof<K>;
    type XofAhead = SingleXof<K>;
    type FAhead = Deferred<Self>;

    #[inline]
    fn f(self, input: &[u8], digest: &mut [u8; 32], _: &mut impl Background) {
        self.sha3::<SHA3_256_RATE>(input, digest);
    }

    #[inline]
    fn g(self, input: &[u8], digest: &mut [[u8; 32]; 2], _: &mut impl Background) {
        self.sha3::<SHA3_512_RATE>(input, digest.as_flattened_mut());
    }

    /// In a frame of its own, so that the caller holds no second copy of the state.
    #[inline(never)]
    fn xof(self, seed: &[u8; 32]) -> SingleXof<K> {
        SingleXof(Shake128::new(self.0, seed))
    }

    #[inline]
    fn xof_ahead(self, seed: &[u8; 32], _: usize) -> SingleXof<K> {
        self.xof(seed)
    }

    #[inline]
    fn f_ahead(self, _: usize) -> Deferred<Self> {
        Deferred(self)
    }
}

/// It passes no work on, so the sponge is compiled once.
pub(crate) struct SingleXof<K: Permutation>(Shake128<K>);

impl<K: Permutation> Xof for SingleXof<K> {
    #[inline]
    fn read(&mut self, out: &mut [u8], _: &mut impl Background) {
        self.0.read(out, &mut Idle);
    }
}

impl<K: Permutation> Background for SingleXof<K> {}
