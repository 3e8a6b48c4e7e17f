//! Many pseudorandom exchanges and rejections, folded into one digest. See `kats/README.md`.

use saber_kem::{Ciphertext, Seed};
use shake::{ExtendableOutput, Shake128, Update, XofReader};

use crate::support::Set;
use crate::support::backend::{self, Backend};
use crate::support::rsp;

fn check<P: Set>(name: &str, backend: &mut dyn Backend<P>, rounds: usize) {
    let mut input = Shake128::default().finalize_xof();
    let mut output = Shake128::default();
    for _ in 0..rounds {
        let (mut seed, mut coins, mut random) = ([0; 96], [0; 32], vec![0; P::CIPHERTEXT_SIZE]);
        for part in [&mut seed[..], &mut coins, &mut random] {
            input.read(part);
        }

        let dk = backend.derive(&Seed::from(seed));
        let [(ct, ss), prepared] = backend.encapsulate(dk.encapsulation_key(), &coins);
        assert_eq!((&ct, &ss), (&prepared.0, &prepared.1), "{name}");
        assert_eq!(backend.decapsulate(&dk, &ct), [ss.clone(), ss.clone()], "{name}");
        let [rejection, prepared] =
            backend.decapsulate(&dk, &Ciphertext::try_from(&random[..]).unwrap());
        assert_eq!(rejection, prepared, "{name}");

        let (pk, sk) = (dk.encapsulation_key(), dk.to_bytes());
        for part in [pk.as_ref(), sk.as_ref(), ct.as_ref(), ss.as_ref(), rejection.as_ref()] {
            output.update(part);
        }
    }

    let mut digest = [0; 32];
    output.finalize_xof().read(&mut digest);
    let (lines, prefix) = (rsp::read("accumulated.txt"), format!("{} {rounds} ", P::NAME));
    let expected = lines.lines().find_map(|line| line.strip_prefix(&prefix)).unwrap();
    assert_eq!(hex::encode(digest), expected, "{name}, {rounds} rounds");
}

fn up_to_100_rounds<P: Set>() {
    for (name, mut backend) in backend::all::<P>() {
        check(name, &mut *backend, 10);
        check(name, &mut *backend, 100);
    }
}

fn ten_thousand_rounds<P: Set>() {
    let [(name, mut native), ..] = backend::all::<P>();
    check(name, &mut *native, 10_000);
}

for_each_set!(
    up_to_100_rounds,
    #[ignore = "slow: `.ci/run engines` runs it"]
    ten_thousand_rounds
);
