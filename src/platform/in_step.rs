//! The platform of a batch: the engine's own, with a hasher that serves several operations at once.

use core::convert::Infallible;

use super::mode::reads_prepared_keys;
use super::{Context, Operation, Platform, Sum};
use crate::arch::{self, Engine, Native, NativePublic, NativeSecret};
use crate::hash::batched::{Batched, Buffers};
use crate::hash::wide::{FEW_LANES, LANES, WideKeccak, Word};
use crate::mul::arithmetic::Preparable;
use crate::params::{ParameterSet, Width};
use crate::plain::Bytes;
use crate::wipe::Wiped;

pub(crate) struct InStep<'a> {
    count: usize,
    passing: Buffers<'a>,
    matrices: Buffers<'a>,
}

/// How many operations to take at once on this CPU.
#[inline]
pub(crate) fn lanes() -> usize {
    arch::detect().lanes()
}

/// Whether so many operations are faster in step than one after another.
#[inline]
pub(crate) fn pays(count: usize) -> bool {
    count >= arch::detect().fewest()
}

/// As [`run`](super::run), for `count` operations in step. Each has room for a `Matrix`.
#[inline]
pub(crate) fn run<O: Operation, Matrix: Bytes>(
    count: usize,
    operations: impl FnOnce(&mut Context<O::Set, InStep>),
) {
    if count <= FEW_LANES {
        with_buffers::<O, Matrix, FEW_LANES>(count, operations);
    } else {
        with_buffers::<O, Matrix, LANES>(count, operations);
    }
}

#[inline(never)]
fn with_buffers<O: Operation, Matrix: Bytes, const L: usize>(
    count: usize,
    operations: impl FnOnce(&mut Context<O::Set, InStep>),
) {
    // These lie above the frames that are scrubbed, so that a debug build has one copy and not three.
    // No input of a hash is longer than a ciphertext, and no output but the matrix.
    let mut passing = Wiped::<[<O::Set as ParameterSet>::CiphertextBuffer; L]>::ZERO;
    let mut matrices = Wiped::<[Matrix; L]>::ZERO;
    let (passing, matrices) = (&mut words(&mut passing), &mut words(&mut matrices));
    super::run::<O, _, _>(InStep { count, passing, matrices }, operations);
}

fn words<const L: usize>(buffers: &mut [impl Bytes; L]) -> [&mut [Word]; L] {
    buffers.each_mut().map(|buffer| buffer.as_mut().as_chunks_mut().0)
}

impl<'a> Platform for InStep<'a> {
    type Kernels = Native;
    type Hasher<P: ParameterSet> = Batched<'a, Native>;
    type Arithmetic = <Native as Engine>::Multiplier;
    type Error = Infallible;
    /// For the lanes' operands and states. Most of those fit in what is allowed for a single
    /// operation's hasher, which a batch does not have.
    type Room = [u8; 512];

    #[inline(always)]
    fn start<P: ParameterSet>(self) -> Context<P, Self> {
        assert!(!P::IS_NINETIES, "this hasher has only Keccak");
        let engine = arch::detect().for_batches();
        let hasher = Batched::new(engine, self.count, self.passing, self.matrices);
        Context { kernels: engine, hasher, arithmetic: engine.multiplier() }
    }

    reads_prepared_keys!();
}
