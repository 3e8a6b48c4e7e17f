//! Seeded, labelled suites: corner cases, and then random ones.

mod blocks;
mod multipliers;
mod operations;

use shake::{ExtendableOutput, Shake128, Shake128Reader, Update, XofReader};

use super::Backend;
use super::case::Subject;
use super::formats::document::{Layout, SuiteWriter};
use super::formats::output::Folder;
use super::prelude::*;
use super::set::Set;
use super::value::{Encoding, Style, Value};

/// The most random cases in a suite, which keeps its manifest within the size of a file.
pub const MAX_RANDOM: usize = 10_000;

#[derive(Clone, Copy, Debug)]
pub struct Suite {
    pub subject: Subject,
    pub set: Set,
    pub seed: u64,
    /// How many random cases follow the corners.
    pub random: usize,
    pub layout: Layout,
    pub style: Style,
}

/// The inputs of one case.
struct Vector {
    label: String,
    purpose: String,
    inputs: Vec<Buffer>,
    /// For `shake128`.
    output_size: Option<usize>,
}

impl Vector {
    fn new<const COUNT: usize>(label: &str, purpose: &str, inputs: [&[u8]; COUNT]) -> Self {
        let inputs = inputs.iter().map(|input| input.to_vec().into()).collect();
        Self { label: label.to_owned(), purpose: purpose.to_owned(), inputs, output_size: None }
    }
}

impl Suite {
    /// Writes it, with the answers of `backend`, and returns the number of cases. `progress` is told
    /// how many are done, and of how many.
    pub fn write(
        &self,
        backend: &mut Backend,
        folder: &Folder,
        progress: &mut dyn FnMut(usize, usize),
    ) -> Result<usize> {
        if self.random > MAX_RANDOM {
            fail!("a suite has at most {MAX_RANDOM} random cases, not {}", self.random);
        }
        let corners = self.corners()?;
        let total = corners.len() + self.random;
        let mut writer = SuiteWriter::new(self, backend, folder);
        let vectors = corners.into_iter().map(Ok).chain((0..self.random).map(|i| self.random(i)));
        for (done, vector) in (1..).zip(vectors) {
            let Vector { label, purpose, inputs, output_size } = vector?;
            writer.add(
                &label,
                &purpose,
                self.subject.run(self.set, &inputs, output_size, backend)?,
            )?;
            progress(done, total);
        }
        writer.finish().map(|()| total)
    }

    fn corners(&self) -> Result<Vec<Vector>> {
        let dice = &mut self.dice("corners");
        match self.subject {
            Subject::Block(block) => Ok(blocks::corners(block, dice)),
            Subject::Operation(operation) => {
                operations::corners(operation, self.layout.width, dice)
            }
        }
    }

    fn random(&self, index: usize) -> Result<Vector> {
        let label = format!("random_{index:04}");
        let dice = &mut self.dice(&label);
        let inputs = match self.subject {
            Subject::Block(block) => blocks::random(block, dice),
            Subject::Operation(operation) => operations::random(operation, dice)?,
        };
        Ok(Vector { inputs, ..Vector::new(&label, "Random inputs", []) })
    }

    /// Each random case has its own stream, so asking for more changes none of the others.
    fn dice(&self, label: &str) -> Dice {
        let Self { subject, set, seed, .. } = self;
        let name = format!("saber-vectors {subject} {set} {seed} {label}");
        Dice { set: *set, xof: Shake128::default().chain(name).finalize_xof() }
    }
}

/// Random values for one set.
struct Dice {
    set: Set,
    xof: Shake128Reader,
}

impl Dice {
    fn bytes(&mut self, size: usize) -> Buffer {
        let mut bytes = Buffer::new(vec![0; size]);
        self.xof.read(&mut bytes);
        bytes
    }

    /// In `0..limit`. The bias is below 2^−40 for every limit here.
    fn below(&mut self, limit: usize) -> usize {
        let mut bytes = [0; 8];
        self.xof.read(&mut bytes);
        (u64::from_le_bytes(bytes) % limit as u64) as usize
    }

    /// Uniform coefficients, with zeros in the spare bits.
    fn polynomials(&mut self, encoding: Encoding, count: usize) -> Buffer {
        fill(encoding, count, |_| self.below(1 << encoding.bits()) as i64)
    }

    /// l polynomials, uniform over the set's range, which tries the extremes more than Saber does.
    fn secret(&mut self) -> Buffer {
        let (l, range) = (self.set.l(), self.set.secret_range());
        let least = i64::from(*range.start());
        fill(Encoding::SignMagnitude, l, |_| least + self.below(range.len()) as i64)
    }

    /// The least and the greatest secret coefficient.
    fn extremes(&self) -> (i64, i64) {
        let (min, max) = self.set.secret_range().into_inner();
        (min.into(), max.into())
    }

    /// `clean`, with random bits where `encoding` has spare ones.
    fn dirty(&mut self, encoding: Encoding, clean: &[u8]) -> Buffer {
        let used = Value::of(encoding, (0..8 * clean.len() / encoding.stride()).map(|_| -1)).bytes;
        let noise = self.bytes(clean.len());
        (0..clean.len()).map(|i| clean[i] | (noise[i] & !used[i])).collect::<Vec<_>>().into()
    }
}

/// `count` polynomials. `coefficient` gets the index across all of them.
fn fill(encoding: Encoding, count: usize, coefficient: impl FnMut(usize) -> i64) -> Buffer {
    Value::of(encoding, (0..count * crate::params::N).map(coefficient)).bytes
}

fn flipped(bytes: &[u8], bit: usize) -> Buffer {
    let mut bytes = Buffer::new(bytes.to_vec());
    bytes[bit / 8] ^= 1 << (bit % 8);
    bytes
}
