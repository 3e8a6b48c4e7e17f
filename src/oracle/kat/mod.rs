//! NIST's known-answer tests: their coins, and their response files.

mod check;
mod records;

use std::io::{Read, Write};

use rand_core::Rng;

pub use self::check::{Outcome, check};
use self::records::Records;
use super::Backend;
use super::case::{Case, Subject};
use super::drbg::Drbg;
use super::formats::fields;
use super::operation::Operation;
use super::prelude::*;
use super::set::Set;

/// The records in an official file.
pub const RECORDS: u64 = 100;

pub type Seed = [u8; 48];

/// The seeds of the official records, in order.
pub fn seeds() -> impl Iterator<Item = Seed> {
    let mut drbg = Drbg::new(&core::array::from_fn(|i| i as u8));
    (0..RECORDS).map(move |_| {
        let mut seed = [0; 48];
        drbg.fill_bytes(&mut seed);
        seed
    })
}

/// The draws of a record: a, r and z for key generation, and one for encapsulation.
pub fn coins(seed: &Seed) -> [[u8; 32]; 4] {
    let mut drbg = Drbg::new(seed);
    [(); 4].map(|()| {
        let mut draw = [0; 32];
        drbg.fill_bytes(&mut draw);
        draw
    })
}

/// The key generation and the encapsulation of one record.
fn run(set: Set, seed: &Seed, backend: &mut Backend) -> Result<[Case; 2]> {
    let [keygen_coins @ .., encaps_coins] = &coins(seed);
    let keygen = operate(Operation::Keygen, set, &[keygen_coins.as_flattened()], backend)?;
    let encaps = operate(Operation::Encaps, set, &[keygen.bytes("pk")?, encaps_coins], backend)?;
    Ok([keygen, encaps])
}

fn operate(
    operation: Operation,
    set: Set,
    inputs: &[impl AsRef<[u8]>],
    backend: &mut Backend,
) -> Result<Case> {
    Subject::Operation(operation).run(set, inputs, None, backend)
}

/// The inputs that `operation` has in the official record `count`. Those of the PKE are the ones
/// that the KEM gives it there.
pub fn inputs(operation: Operation, set: Set, count: u64) -> Result<Vec<Buffer>> {
    let Some(seed) = usize::try_from(count).ok().and_then(|count| seeds().nth(count)) else {
        fail!("the official records are 0 to {}, so there is no {count}", RECORDS - 1);
    };
    let [keygen, encaps] = run(set, &seed, &mut Backend::default())?;
    let (coins, sk, ct) = (keygen.bytes("coins")?, keygen.bytes("sk")?, encaps.bytes("ct")?);
    let inputs = match operation {
        Operation::Keygen => vec![coins],
        Operation::Encaps => vec![encaps.bytes("pk")?, encaps.bytes("coins")?],
        Operation::Decaps => vec![sk, ct],
        Operation::PkeKeygen => vec![&coins[..64]],
        Operation::PkeEncrypt => vec![encaps.bytes("pk")?, encaps.bytes("m")?, encaps.bytes("r")?],
        Operation::PkeDecrypt => vec![&sk[..set.pke_secret_key_size()], ct],
    };
    Ok(inputs.into_iter().map(|input| input.to_vec().into()).collect())
}

/// The count and the seed of each record of a request file, as it is read.
pub fn requests(reader: impl Read) -> impl Iterator<Item = Result<(u64, Seed)>> {
    let mut records = Records::new(reader);
    core::iter::from_fn(move || {
        let record = records.next_record().transpose()?;
        Some(record.and_then(|record| Ok((record.count, record.seed()?))))
    })
}

/// Writes a response file, one record at a time. As NIST's program does, it also decapsulates, and
/// stops if the two secrets differ.
pub fn respond(
    set: Set,
    requests: impl Iterator<Item = Result<(u64, Seed)>>,
    backend: &mut Backend,
    out: &mut dyn Write,
) -> Result<()> {
    for (i, request) in requests.enumerate() {
        let (count, seed) = request?;
        let [keygen, encaps] = run(set, &seed, backend)?;
        let (sk, ct, ss) = (keygen.bytes("sk")?, encaps.bytes("ct")?, encaps.bytes("ss")?);
        if operate(Operation::Decaps, set, &[sk, ct], backend)?.bytes("ss")? != ss {
            fail!("in record {count}, decapsulation does not give the secret that was sent");
        }

        if i == 0 {
            writeln!(out, "# {set}\n")?;
        }
        writeln!(out, "count = {count}")?;
        let values = [&seed[..], keygen.bytes("pk")?, sk, ct, ss];
        for (name, value) in ["seed", "pk", "sk", "ct", "ss"].into_iter().zip(values) {
            fields::write(out, name, value)?;
        }
        writeln!(out)?;
    }
    Ok(())
}
