//! The fields of a secret key, s ‖ pk ‖ F(pk) ‖ z, wherever they are kept.

use crate::params::{Bytes, ParameterSet};

/// The sizes are constants, so the compiler removes this check.
const FITS: &str = "the fields add up to the key";

#[derive(Clone, Copy)]
pub(crate) struct Fields<'a, P: ParameterSet> {
    pub(super) s: &'a P::PkeSecretKey,
    pub(crate) pk: &'a P::EncapsulationKeyBuffer,
    pub(super) pk_hash: &'a [u8; 32],
    /// The secret that rejection keys are derived from.
    pub(super) z: &'a [u8; 32],
}

impl<'a, P: ParameterSet> Fields<'a, P> {
    #[inline(always)]
    pub(crate) fn of(encoding: &'a P::DecapsulationKeyBuffer) -> Self {
        let rest = &mut encoding.as_ref();
        Self {
            s: Bytes::take(rest).expect(FITS),
            pk: Bytes::take(rest).expect(FITS),
            pk_hash: Bytes::take(rest).expect(FITS),
            z: Bytes::take(rest).expect(FITS),
        }
    }

    pub(super) fn as_slices(self) -> [&'a [u8]; 4] {
        [self.s.as_ref(), self.pk.as_ref(), self.pk_hash, self.z]
    }
}

pub(crate) struct FieldsMut<'a, P: ParameterSet> {
    pub(super) s: &'a mut P::PkeSecretKey,
    pub(super) pk: &'a mut P::EncapsulationKeyBuffer,
    pub(super) pk_hash: &'a mut [u8; 32],
    pub(super) z: &'a mut [u8; 32],
}

impl<'a, P: ParameterSet> FieldsMut<'a, P> {
    #[inline(always)]
    pub(crate) fn of(encoding: &'a mut P::DecapsulationKeyBuffer) -> Self {
        let rest = &mut encoding.as_mut();
        Self {
            s: Bytes::take_mut(rest).expect(FITS),
            pk: Bytes::take_mut(rest).expect(FITS),
            pk_hash: Bytes::take_mut(rest).expect(FITS),
            z: Bytes::take_mut(rest).expect(FITS),
        }
    }

    pub(super) fn copy_from(self, other: Fields<P>) {
        *self.s = *other.s;
        *self.pk = *other.pk;
        *self.pk_hash = *other.pk_hash;
        *self.z = *other.z;
    }
}
