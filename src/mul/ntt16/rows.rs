//! The rows of lanes that the transform works on, and its constants in that form.

use crate::plain::Plain;

/// Sixteen 16-bit lanes.
#[derive(Clone, Copy, Default)]
#[repr(C)]
#[cfg_attr(saber_avx2, repr(align(32)))]
#[cfg_attr(not(saber_avx2), repr(align(16)))]
pub(crate) struct Row<T = i16>(pub(crate) [T; 16]);

/// Eight 32-bit lanes. Lane i lies over lanes 2i and 2i + 1 of a [`Row`].
#[derive(Clone, Copy, Default)]
#[repr(C)]
#[cfg_attr(saber_avx2, repr(align(32)))]
#[cfg_attr(not(saber_avx2), repr(align(16)))]
pub(crate) struct WideRow<T = i32>(pub(crate) [T; 8]);

/// A row for each prime. They lie side by side, so that a 512-bit register takes both in one load.
#[derive(Clone, Copy, Default)]
#[cfg_attr(saber_avx2, repr(align(64)))]
pub(crate) struct Both<T>(pub(crate) [T; 2]);

impl Plain for Row {
    const ZERO: Self = Self(Plain::ZERO);
}

impl Plain for WideRow {
    const ZERO: Self = Self(Plain::ZERO);
}

impl<T: Plain> Plain for Both<T> {
    const ZERO: Self = Self(Plain::ZERO);
}

/// A prime and what reduction needs, each the same in all lanes of a row.
#[derive(Clone, Copy)]
pub(crate) struct Modulus<R = Row> {
    pub(crate) p: R,
    /// 1/p mod 2^16
    pub(crate) inverse: R,
    /// 2^15/p, rounded
    pub(crate) reciprocal: R,
}

/// A constant for each lane, ready for Montgomery multiplication.
#[derive(Clone, Copy)]
pub(crate) struct Factors<R = Row> {
    /// The constant times 2^16 mod p, of magnitude below p/2.
    pub(crate) value: R,
    /// `value / p` mod 2^16, which saves a multiplication.
    pub(crate) quotient: R,
}
