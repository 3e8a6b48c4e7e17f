//! How much stack each operation uses, and so must scrub: see [`scrubbed`](crate::wipe::scrubbed).
//!
//! Each type is as large as the operation's big values, plus an allowance for the rest. The test
//! `wiping` checks on an optimised build that this is enough.

use crate::mul::Multiplier;
use crate::mul::ntt16::{Ntt16, PortableLanes};
use crate::params::Parameters;

/// Stands for the default multiplier of any engine: they all have the same operands.
pub(crate) type Native = Ntt16<PortableLanes>;

/// Sponges, polynomials in passing, and the frames of the kernels.
type Allowance = [u8; 10 * 1024];

pub(crate) type Keygen<P, M = Native> = (
    <P as Parameters>::Vector<<M as Multiplier>::Accumulator>,
    <M as Multiplier>::Secret,
    <M as Multiplier>::Public,
    <P as Parameters>::KemSecretKey,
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

/// Making a `T` out of a secret, with no sum of products.
pub(crate) type Build<T> = (T, Allowance);
