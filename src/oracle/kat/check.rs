//! Verifies a response file that someone else made.

use std::io::Read;

use super::records::{Record, Records};
use super::{operate, run, seeds};
use crate::oracle::Backend;
use crate::oracle::case::Case;
use crate::oracle::diff::{self, Finding};
use crate::oracle::formats::memory::Image;
use crate::oracle::operation::Operation;
use crate::oracle::prelude::*;
use crate::oracle::set::Set;

#[derive(Debug)]
pub enum Outcome {
    Right {
        set: Set,
        records: u64,
    },
    /// The first wrong field, of the first wrong record.
    Wrong {
        set: Set,
        count: u64,
        field: &'static str,
        line: u64,
        finding: Finding,
    },
}

/// Streams the file. Without `set`, the length of the first record's key tells it.
///
/// A record with a `seed` must have pk, sk, ct and ss. One without may be an encapsulation of `pk`
/// and `coins`, or a decapsulation of `sk` and `ct`, or both.
pub fn check(
    reader: impl Read,
    mut set: Option<Set>,
    backend: &mut Backend,
    progress: &mut dyn FnMut(),
) -> Result<Outcome> {
    let (mut stream, mut records) = (Records::new(reader), 0);
    while let Some(record) = stream.next_record()? {
        let set = *set.get_or_insert_with(|| set_of(&record).unwrap_or_default());
        for (operation, case) in cases(&record, set, backend)? {
            for &field in operation.outputs() {
                let found = sized(&record, field, set, case.bytes(field)?.len())?;
                if let Some(mut finding) = diff::compare_step(&case, field, &found) {
                    if field == "pk" && finding.cause.is_none() {
                        finding.cause = seed_fault(&record);
                    }
                    let (count, line) = (record.count, record.field(field)?.line);
                    return Ok(Outcome::Wrong { set, count, field, line, finding });
                }
            }
        }
        records += 1;
        progress();
    }
    Ok(Outcome::Right { set: set.unwrap_or_default(), records })
}

fn set_of(record: &Record) -> Option<Set> {
    let size = |name| Some(record.field(name).ok()?.image().ok()?.bytes.len());
    Set::ALL.into_iter().find(|set| {
        size("pk") == Some(set.public_key_size()) || size("sk") == Some(set.secret_key_size())
    })
}

/// The runs whose results the record claims to have.
fn cases(record: &Record, set: Set, backend: &mut Backend) -> Result<Vec<(Operation, Case)>> {
    if record.has("seed") {
        let [keygen, encaps] = run(set, &record.seed()?, backend)?;
        return Ok(vec![(Operation::Keygen, keygen), (Operation::Encaps, encaps)]);
    }
    let mut cases = Vec::new();
    for (operation, mark) in [(Operation::Encaps, "coins"), (Operation::Decaps, "sk")] {
        if record.has(mark) {
            let mut inputs = Vec::new();
            for port in operation.inputs(set) {
                sized(record, port.name, set, port.sizes[0])?;
                inputs.push(record.field(port.name)?.bytes()?);
            }
            let inputs: Vec<_> = inputs.iter().map(|input| &input[..]).collect();
            let line = record.field(mark)?.line;
            let case = operate(operation, set, &inputs, backend).map_err(|e| e.at_line(line))?;
            cases.push((operation, case));
        }
    }
    if cases.is_empty() {
        fail!(at record.line, "record {} has no seed, coins or sk to check it by", record.count);
    }
    Ok(cases)
}

fn sized(record: &Record, name: &str, set: Set, size: usize) -> Result<Image> {
    let (field, count) = (record.field(name)?, record.count);
    let image = field.image()?;
    match image.bytes.len() {
        0 => fail!(at field.line, "{name} of record {count} is empty: is this a request file?"),
        found if found != size => {
            fail!(at field.line, "{name} of record {count} has {found} bytes, but {set}'s has {size}")
        }
        _ => Ok(image),
    }
}

/// A wrong seed shows first in pk.
fn seed_fault(record: &Record) -> Option<String> {
    let official = seeds().nth(usize::try_from(record.count).ok()?)?;
    let cause = "none is certain, but the seed is not NIST's for this count: is it damaged?";
    (record.seed().ok()? != official).then(|| cause.to_owned())
}
