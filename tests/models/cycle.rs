//! A record of every register in every cycle, to check one stage against the stage before.

use std::ops::Index;

use saber_kem::oracle::Lift;
use saber_kem::oracle::models::{Model, Register};
use saber_kem::oracle::row::Row;

use crate::support::{lanes, loaded, low_bits, run};

/// Indexing by a register's name gives its lanes, unsigned.
pub struct Cycle {
    pub number: usize,
    registers: Vec<(Register, Vec<i64>)>,
}

impl Cycle {
    fn new(number: usize, model: &dyn Model) -> Self {
        let read = |name| lanes(model, name).into_iter().map(|lane| lane as i64).collect();
        Self { number, registers: model.registers().iter().map(|&r| (r, read(r.name))).collect() }
    }

    fn find(&self, name: &str) -> &(Register, Vec<i64>) {
        let found = self.registers.iter().find(|(register, _)| register.name == name);
        found.unwrap_or_else(|| panic!("no register is called {name}"))
    }

    /// The controller's `phase`, `term` and `count`.
    pub fn control(&self) -> (u64, usize, usize) {
        (self["phase"][0] as u64, self["term"][0] as usize, self["count"][0] as usize)
    }

    /// A register's lanes, read as two's complement.
    pub fn signed(&self, name: &str) -> Vec<i64> {
        let (Register { bits, .. }, lanes) = self.find(name);
        lanes.iter().map(|lane| lane << (64 - bits) >> (64 - bits)).collect()
    }

    /// Asserts that the lanes of `name` are `expected`, modulo their width.
    #[track_caller]
    pub fn assert(&self, name: &str, expected: impl IntoIterator<Item = i64>) {
        let (register, lanes) = self.find(name);
        let expected = low_bits(&Vec::from_iter(expected), register.bits as u32);
        let lanes: Vec<_> = lanes.iter().map(|&lane| lane as u64).collect();
        assert_eq!(lanes, expected, "{name} in cycle {}", self.number);
    }
}

impl Index<&str> for Cycle {
    type Output = [i64];

    fn index(&self, name: &str) -> &[i64] {
        &self.find(name).1
    }
}

/// Every cycle of `row`, and the idle one after them.
pub fn record(design: &str, lift: Lift, row: &Row) -> Vec<Cycle> {
    let (mut model, mut cycles) = (loaded(design, lift, row), Vec::new());
    let idle = run(&mut *model, |number, model| cycles.push(Cycle::new(number, model)));
    assert_ne!(idle, 0, "{design} did not start");
    cycles.push(Cycle::new(idle, &*model));
    cycles
}

/// The cycles before and after each edge.
pub fn edges(cycles: &[Cycle]) -> impl Iterator<Item = (&Cycle, &Cycle)> {
    cycles.iter().zip(&cycles[1..])
}

/// A shift register after it takes in `newest`.
pub fn shifted(newest: i64, cells: &[i64]) -> Vec<i64> {
    [&[newest], &cells[..cells.len() - 1]].concat()
}
