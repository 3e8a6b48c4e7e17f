//! How much stack each operation uses, and so must scrub: see [`scrubbed`](crate::wipe::scrubbed).
//!
//! Each type is as large as the operation's big values, plus an allowance for the rest. The test
//! `wiping` checks on an optimised build that this is enough.

use crate::mul::Multiplier;
use crate::mul::ntt16::{Ntt16, PortableLanes};
use crate::params::Parameters;

/// Stands for the default multiplier of any engine: they all have the same operands.
type Native = Ntt16<PortableLanes>;

/// Sponges, polynomials in passing, and the frames of the kernels.
type Allowance = [u8; 8 * 1024];

/// More, for the frames of a multiplier that the caller chose.
type MultiplierAllowance = [u8; 6 * 1024];

pub(crate) type Keygen<P, M = Native> = (
    <P as Parameters>::Vector<<M as Multiplier>::Accumulator>,
    <M as Multiplier>::Secret,
    <M as Multiplier>::Public,
    // The key is moved twice on its way out.
    [<P as Parameters>::KemSecretKey; 3],
    Allowance,
);

/// Decryption fits in it too.
pub(crate) type Encrypt<P, M = Native> = (
    <P as Parameters>::Vector<<M as Multiplier>::Secret>,
    <M as Multiplier>::Accumulator,
    <M as Multiplier>::Public,
    <P as Parameters>::Ciphertext,
    Allowance,
);

pub(crate) type KeygenOn<P, M> = (Keygen<P, M>, MultiplierAllowance);

pub(crate) type EncryptOn<P, M> = (Encrypt<P, M>, MultiplierAllowance);

/// Making a `T` out of a secret, with no sum of products.
pub(crate) type Build<T> = (T, Allowance);
