//! An engine that does what the portable one does, and keeps a copy of all that passes through it.
//!
//! The scheme has no hooks, so a build without the oracle pays nothing for tracing.

use core::cell::RefCell;
use std::collections::VecDeque;

use crate::arch::{Baseline, Engine, Native};
use crate::hash::{Background, Deferred, Hashes, Xof};
use crate::oracle::hashes::Reader;
use crate::oracle::prelude::*;
use crate::oracle::set::Set;
use crate::params::Width;
use crate::ring::{Kernels, Poly};

/// One use of a hash function.
pub(super) struct Hashed {
    pub(super) input: Buffer,
    pub(super) output: Buffer,
}

/// What an operation did. Each kind has its own queue, so it does not matter how they interleave.
#[derive(Default)]
pub(super) struct Log {
    pub(super) f: VecDeque<Hashed>,
    pub(super) g: VecDeque<Hashed>,
    pub(super) xof: VecDeque<Hashed>,
    /// The XOF that A comes from.
    pub(super) matrix_xof: VecDeque<Hashed>,
    /// Each polynomial that was packed, with its width.
    pub(super) packed: Vec<(usize, Buffer)>,
    /// The outcome of each comparison: zero for equal.
    pub(super) differences: Vec<u32>,
}

#[derive(Clone, Copy)]
pub(super) struct Observer<'a> {
    /// It decides the hash functions.
    pub(super) set: Set,
    pub(super) log: &'a RefCell<Log>,
}

type Queue = fn(&mut Log) -> &mut VecDeque<Hashed>;

impl<'a> Observer<'a> {
    /// Returns the record's place in its queue.
    fn record(self, queue: Queue, input: &[u8], output: &[u8]) -> usize {
        let log = &mut self.log.borrow_mut();
        let queue = queue(log);
        queue.push_back(Hashed { input: input.to_vec().into(), output: output.to_vec().into() });
        queue.len() - 1
    }

    fn stream(self, queue: Queue, seed: &[u8; 32]) -> Stream<'a> {
        let index = self.record(queue, seed, &[]);
        Stream { xof: self.set.xof(seed), log: self.log, queue, index }
    }
}

impl Engine for Observer<'_> {
    type Hashes = Self;
    type Multiplier = Native;

    fn name(self) -> &'static str {
        "observer"
    }

    fn hashes(self) -> Self {
        self
    }

    fn multiplier(self) -> Native {
        Baseline.multiplier()
    }
}

impl Kernels for Observer<'_> {
    fn pack<W: Width>(self, poly: &Poly, packed: &mut W::Packed) {
        Baseline.pack::<W>(poly, packed);
        self.log.borrow_mut().packed.push((W::BITS, packed.as_ref().to_vec().into()));
    }

    fn difference<W: Width>(self, a: &W::Packed, b: &W::Packed) -> u32 {
        let difference = Baseline.difference::<W>(a, b);
        self.log.borrow_mut().differences.push(difference);
        difference
    }
}

impl<'a> Hashes for Observer<'a> {
    type Xof = Stream<'a>;
    type XofAhead = Stream<'a>;
    type FAhead = Deferred<Self>;

    fn f(self, input: &[u8], digest: &mut [u8; 32], _: &mut impl Background) {
        self.set.f(input, digest);
        self.record(|log| &mut log.f, input, digest);
    }

    fn g(self, input: &[u8], digest: &mut [[u8; 32]; 2], _: &mut impl Background) {
        self.set.g(input, digest);
        self.record(|log| &mut log.g, input, digest.as_flattened());
    }

    fn xof(self, seed: &[u8; 32]) -> Stream<'a> {
        self.stream(|log| &mut log.xof, seed)
    }

    fn xof_ahead(self, seed: &[u8; 32], _: usize) -> Stream<'a> {
        self.stream(|log| &mut log.matrix_xof, seed)
    }

    fn f_ahead(self, _: usize) -> Deferred<Self> {
        Deferred(self)
    }
}

/// An XOF that adds what is read to its record.
pub(super) struct Stream<'a> {
    xof: Reader,
    log: &'a RefCell<Log>,
    queue: Queue,
    index: usize,
}

impl Xof for Stream<'_> {
    fn read(&mut self, out: &mut [u8], _: &mut impl Background) {
        (self.xof)(out);
        let log = &mut self.log.borrow_mut();
        let output = &mut (self.queue)(log)[self.index].output;
        // Growing in place could leave a copy that is not wiped.
        *output = [&output[..], out].concat().into();
    }
}

impl Background for Stream<'_> {}
