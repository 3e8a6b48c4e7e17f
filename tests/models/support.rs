//! What the tests of the models share.

use std::fs;
use std::path::Path;

use saber_kem::oracle::Lift;
use saber_kem::oracle::models::{DESIGNS, Design, Model};
use saber_kem::oracle::row::Row;

pub const N: usize = 256;

pub fn design(name: &str) -> &'static Design {
    DESIGNS.iter().find(|design| design.name == name).unwrap()
}

pub fn loaded(name: &str, lift: Lift, row: &Row) -> Box<dyn Model> {
    let mut model = (design(name).new)(lift);
    model.load(row);
    model
}

/// Shows `watch` each cycle of the loaded row, and returns how many there were.
pub fn run(model: &mut dyn Model, mut watch: impl FnMut(usize, &dyn Model)) -> usize {
    let mut cycle = 0;
    while model.is_busy() {
        watch(cycle, model);
        model.step();
        cycle += 1;
    }
    cycle
}

pub fn lanes(model: &dyn Model, name: &str) -> Vec<u64> {
    model.lanes(name).unwrap_or_else(|| panic!("no register is called {name}"))
}

pub fn kat_file(path: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("kats").join(path)).unwrap()
}

/// The `bits`-bit lanes of hexadecimal words, the lowest word first.
pub fn unpack(words: &str, bits: usize) -> Vec<u64> {
    let digits = words.lines().flat_map(|word| word.chars().rev());
    let stream: Vec<u64> = digits
        .flat_map(|digit| (0..4).map(move |bit| u64::from(digit.to_digit(16).unwrap() >> bit & 1)))
        .collect();
    stream.chunks_exact(bits).map(|lane| lane.iter().rfold(0, |v, bit| v << 1 | bit)).collect()
}

/// The operands of a captured `mul_q` case.
pub fn captured_row(case: &str) -> Row {
    let operand = |name, bits| unpack(&kat_file(&format!("rtl/mul_q/{case}.{name}.hex")), bits);
    Row {
        a: operand("a", 13).as_chunks().0.iter().map(|a| a.map(|c| c as u16)).collect(),
        s: operand("s", 4).as_chunks().0.iter().map(|s| s.map(|c| c as u8)).collect(),
    }
}
