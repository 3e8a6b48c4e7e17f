//! F, G and XOF of a set that is chosen at run time. They are the library's own.

use super::prelude::*;
use super::set::Set;
use crate::hash::{Hashes, Idle, Serial, Sha2AndAes, Xof};

/// Fills its argument with the next bytes of an XOF.
pub(super) type Reader = Box<dyn FnMut(&mut [u8])>;

impl Set {
    pub(super) fn f(self, input: &[u8], digest: &mut [u8; 32]) {
        if self.is_nineties() {
            Sha2AndAes.f(input, digest, &mut Idle);
        } else {
            Serial.f(input, digest, &mut Idle);
        }
    }

    pub(super) fn g(self, input: &[u8], digest: &mut [[u8; 32]; 2]) {
        if self.is_nineties() {
            Sha2AndAes.g(input, digest, &mut Idle);
        } else {
            Serial.g(input, digest, &mut Idle);
        }
    }

    pub(super) fn xof(self, seed: &[u8; 32]) -> Reader {
        fn reader(mut xof: impl Xof + 'static) -> Reader {
            Box::new(move |out| xof.read(out, &mut Idle))
        }
        if self.is_nineties() { reader(Sha2AndAes.xof(seed)) } else { reader(Serial.xof(seed)) }
    }
}
