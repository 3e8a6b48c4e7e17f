//! How much stack each operation uses, and so must scrub: see [`scrubbed`](crate::wipe::scrubbed).
//!
//! Each type is as large as the operation's big values, plus an allowance for the rest. Too small,
//! it leaves secrets behind; too large, it raises the peak. `.ci/run wiping` checks the first,
//! and `.ci/run cortex-m` the second.

use crate::arch::Native;
use crate::mul::arithmetic::Arithmetic;
use crate::params::{ParameterSet, Parameters};

/// Sponges, seeds, polynomials in passing, and the frames of the kernels.
type Allowance = [u8; ALLOWANCE];

const ALLOWANCE: usize = if cfg!(all(saber_dsp, saber_opt_level_3)) {
    1040
} else if cfg!(saber_thumb2) {
    1408
} else if cfg!(saber_cortex_m) {
    2048
} else if cfg!(saber_opt_level_3) {
    7 * 1024
} else {
    10 * 1024
};

/// What AES and SHA-2 take beyond the sponges that they replace.
pub(crate) type Nineties<P> =
    <P as Parameters>::IfNineties<[u8; if cfg!(saber_cortex_m) { 4096 } else { 8192 }]>;

/// `Frames`, and more for those of a multiplier that the caller chose. One that needs more than this
/// must scrub after itself.
pub(crate) type Plugged<Frames> = (Frames, [u8; if cfg!(saber_cortex_m) { 1024 } else { 4096 }]);

type Sum<M> = <M as Arithmetic>::Accumulator;
type Secret<M> = <M as Arithmetic>::Secret;
type Scratch<M> = <M as Arithmetic>::Scratch;
type Vector<P, T> = <P as Parameters>::Vector<T>;

pub(crate) type KeygenInPlace<P, M> =
    (Vector<P, Sum<M>>, Secret<M>, Scratch<M>, Allowance, Nineties<P>);

/// With the input and the output of G. Decryption fits in it too.
pub(crate) type EncryptInPlace<P, M> =
    (Vector<P, Secret<M>>, Sum<M>, Scratch<M>, [[u8; 64]; 2], Allowance, Nineties<P>);

/// A key that is returned is moved twice on its way out.
pub(crate) type Keygen<P, M = Native> =
    (KeygenInPlace<P, M>, [<P as ParameterSet>::DecapsulationKeyBuffer; 3]);

pub(crate) type Encrypt<P, M = Native> =
    (EncryptInPlace<P, M>, <P as ParameterSet>::CiphertextBuffer);

/// Making a `T` out of a secret, with no sum of products.
pub(crate) type Build<T> = (T, crate::ring::Poly, Allowance);
