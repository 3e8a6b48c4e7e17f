//! The official known-answer tests, with every product made by a model.

use std::fmt::Write;

use saber_kem::oracle::models::DESIGNS;
use saber_kem::oracle::{Backend, Lift};
use saber_kem::rand_core::Rng;
use saber_kem::{DecapsulationKey, FireSaber, LightSaber, ParameterSet, Saber};
use sha2::{Digest, Sha256};

use crate::drbg::Drbg;
use crate::support::{NTTS, kat_file};

fn check_digest<P: ParameterSet>(name: &str, lift: Lift) {
    let backend = &mut Backend::new(name, lift).unwrap();
    let mut seeds = Drbg::new(&std::array::from_fn(|i| i as u8));
    let mut file = format!("# {}\n\n", P::NAME);
    for count in 0..100 {
        let mut seed = [0; 48];
        seeds.fill_bytes(&mut seed);
        let rng = &mut Drbg::new(&seed);
        let dk = DecapsulationKey::<P>::try_generate_with_multiplier(rng, backend).unwrap();
        let (pk, sk) = (dk.encapsulation_key(), dk.to_bytes());
        let (ct, ss) = pk.try_encapsulate_with_multiplier(rng, backend).unwrap();
        assert_eq!(dk.decapsulate_with_multiplier(&ct, backend), Ok(ss.clone()), "{name}");

        writeln!(file, "count = {count}").unwrap();
        let values = [&seed[..], pk.as_ref(), sk.as_ref(), ct.as_ref(), ss.as_ref()];
        for (label, value) in ["seed", "pk", "sk", "ct", "ss"].iter().zip(values) {
            writeln!(file, "{label} = {}", hex::encode_upper(value)).unwrap();
        }
        file.push('\n');
    }
    let (digest, size) = (hex::encode(Sha256::digest(file)), P::DECAPSULATION_KEY_SIZE);
    let line = format!("{digest}  {}/PQCkemKAT_{size}.rsp", P::NAME);
    assert!(kat_file("SHA256SUMS").contains(&line), "{name} gave {line}");
    assert_eq!(backend.overflows(), 0, "{name}");
}

fn check_every_model<P: ParameterSet>() {
    for design in DESIGNS {
        check_digest::<P>(design.name, Lift::Unsigned);
    }
    for (name, _) in NTTS {
        check_digest::<P>(name, Lift::Centred);
    }
}

#[test]
fn lightsaber() {
    check_every_model::<LightSaber>();
}

#[test]
fn saber() {
    check_every_model::<Saber>();
}

#[test]
fn firesaber() {
    check_every_model::<FireSaber>();
}
