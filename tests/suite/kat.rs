//! The official known-answer tests: the response files are made again, and their digests compared.

use std::fmt::Write;

use saber_kem::rand_core::Rng;
use sha2::{Digest, Sha256};

use crate::support::Set;
use crate::support::backend::{self, Backend};
use crate::support::drbg::Drbg;
use crate::support::rsp;

fn response_file<P: Set>(backend: &mut dyn Backend<P>, prepared: bool) -> String {
    let mut seeds = Drbg::new(&std::array::from_fn(|i| i as u8));
    let mut file = format!("# {}\n\n", P::NAME);
    for count in 0..100 {
        let mut seed = [0; 48];
        seeds.fill_bytes(&mut seed);
        let mut rng = Drbg::new(&seed);
        let dk = backend.generate(&mut rng);
        let (pk, sk) = (dk.encapsulation_key(), dk.to_bytes());
        let (ct, ss) = backend.encapsulate_with_rng(pk, prepared, &mut rng);
        assert_eq!(backend.decapsulate(&dk, &ct), [ss.clone(), ss.clone()]);

        writeln!(file, "count = {count}").unwrap();
        let values = [&seed[..], pk.as_ref(), sk.as_ref(), ct.as_ref(), ss.as_ref()];
        for (name, value) in ["seed", "pk", "sk", "ct", "ss"].iter().zip(values) {
            writeln!(file, "{name} = {}", hex::encode_upper(value)).unwrap();
        }
        file.push('\n');
    }
    file
}

fn response_file_is_the_official_one<P: Set>() {
    let name = format!("  {}/PQCkemKAT_{}.rsp", P::NAME, P::DECAPSULATION_KEY_SIZE);
    let sums = rsp::read("SHA256SUMS");
    let official = sums.lines().find_map(|line| line.strip_suffix(&name)).unwrap();
    for (name, mut backend) in backend::all::<P>() {
        for prepared in [false, true] {
            let digest = Sha256::digest(response_file(&mut *backend, prepared));
            assert_eq!(hex::encode(digest), official, "{name}, prepared: {prepared}");
        }
    }
}

for_each_set!(response_file_is_the_official_one);
