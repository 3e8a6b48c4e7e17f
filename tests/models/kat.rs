//! The official known-answer tests, with every product made by a model.

use saber_kem::oracle::models::DESIGNS;
use saber_kem::oracle::set::Set;
use saber_kem::oracle::{Backend, Lift, kat};
use sha2::{Digest, Sha256};

use crate::support::{NTTS, kat_file};

fn check_every_model(set: Set) {
    let unsigned = DESIGNS.iter().map(|design| (design.name, Lift::Unsigned));
    for (name, lift) in unsigned.chain(NTTS.map(|(name, _)| (name, Lift::Centred))) {
        let (backend, mut file) = (&mut Backend::new(name, lift).unwrap(), Vec::new());
        kat::respond(set, (0..).zip(kat::seeds()).map(Ok), backend, &mut file).unwrap();
        let line = format!("{}  {set}/", hex::encode(Sha256::digest(file)));
        assert!(kat_file("SHA256SUMS").contains(&line), "{name} gave {line}");
        assert_eq!(backend.overflows(), 0, "{name}");
    }
}

#[test]
fn lightsaber() {
    check_every_model(Set::LightSaber);
}

#[test]
fn saber() {
    check_every_model(Set::Saber);
}

#[test]
fn firesaber() {
    check_every_model(Set::FireSaber);
}
