//! The hashes of the `sha3` and `shake` crates, one at a time.

use sha3::digest::FixedOutput;
use sha3::{Sha3_256, Sha3_512};
use shake::{ExtendableOutput, Shake128, Shake128Reader, Update, XofReader};

use super::{Background, Deferred, Hashes, Xof};
use crate::wipe::Wiped;

#[derive(Clone, Copy, Default)]
pub(crate) struct Serial;

impl Hashes for Serial {
    type Xof = Shake128Reader;
    type XofAhead = Shake128Reader;
    type FAhead = Deferred<Self>;

    #[inline(never)]
    fn f(self, input: &[u8], digest: &mut [u8; 32], _: &mut impl Background) {
        Sha3_256::default().chain(input).finalize_into(digest.into());
    }

    #[inline(never)]
    fn g(self, input: &[u8], digest: &mut [[u8; 32]; 2], _: &mut impl Background) {
        let mut whole = Wiped::<[u8; 64]>::ZERO;
        Sha3_512::default().chain(input).finalize_into((&mut *whole).into());
        digest.as_flattened_mut().copy_from_slice(&*whole);
    }

    fn xof(self, seed: &[u8; 32]) -> Shake128Reader {
        Shake128::default().chain(seed).finalize_xof()
    }

    fn xof_ahead(self, seed: &[u8; 32], _: usize) -> Shake128Reader {
        self.xof(seed)
    }

    fn f_ahead(self, _: usize) -> Deferred<Self> {
        Deferred(self)
    }
}

impl Xof for Shake128Reader {
    fn read(&mut self, out: &mut [u8], _: &mut impl Background) {
        XofReader::read(self, out);
    }
}

impl Background for Shake128Reader {}
