//! Who runs, and exactly what is timed.
//!
//! Everyone draws from the system's RNG, and encapsulates from the public key's bytes. Each
//! contestant first completes an exchange, so that a broken one cannot be timed.

use std::error::Error;
use std::hint::black_box;

use saber_kem::{DecapsulationKey, EncapsulationKey, FireSaber, LightSaber, ParameterSet, Saber};

use crate::race::Contestant;
use crate::race::Operation::{Decaps, Encaps, Keygen};

macro_rules! pqcrypto {
    ($set:ident) => {{
        use pqcrypto_saber::$set::{PublicKey, decapsulate, encapsulate, keypair};
        use pqcrypto_traits::kem::PublicKey as _;

        let (pk, sk) = keypair();
        let (ss, ct) = encapsulate(&pk);
        assert!(decapsulate(&ct, &sk) == ss);
        Contestant::new("pqcrypto-saber")
            .with(Keygen, keypair)
            .with(Encaps, move || {
                encapsulate(&PublicKey::from_bytes(black_box(pk.as_bytes())).unwrap())
            })
            .with(Decaps, move || decapsulate(black_box(&ct), &sk))
    }};
}

macro_rules! ml_kem {
    ($set:ident, $name:literal) => {{
        use ml_kem::{Decapsulate, Encapsulate, Generate, Kem, KeyExport, $set};

        let (dk, ek) = $set::generate_keypair();
        let (pk, (ct, ss)) = (ek.to_bytes(), ek.encapsulate());
        assert_eq!(dk.decapsulate(&ct), ss);
        Contestant::new($name)
            .with(Keygen, ml_kem::DecapsulationKey::<$set>::generate)
            .with(Encaps, move || {
                ml_kem::EncapsulationKey::<$set>::new(black_box(&pk)).unwrap().encapsulate()
            })
            .with(Decaps, move || dk.decapsulate(black_box(&ct)))
    }};
}

/// For each set, its contestants, with `pqcrypto-saber` first.
pub fn by_set() -> [(&'static str, Vec<Contestant>); 3] {
    [
        field::<LightSaber>(pqcrypto!(lightsaber), ml_kem!(MlKem512, "ml-kem (512)")),
        field::<Saber>(pqcrypto!(saber), ml_kem!(MlKem768, "ml-kem (768)")),
        field::<FireSaber>(pqcrypto!(firesaber), ml_kem!(MlKem1024, "ml-kem (1024)")),
    ]
}

fn field<P: ParameterSet>(
    pqcrypto: Contestant,
    ml_kem: Contestant,
) -> (&'static str, Vec<Contestant>) {
    let mut contestants = vec![pqcrypto, plain::<P>(), prepared::<P>()];
    if rusty_saber::api::CRYPTO_PUBLICKEYBYTES == P::ENCAPSULATION_KEY_SIZE {
        contestants.push(rusty());
    }
    contestants.push(ml_kem);
    (P::NAME, contestants)
}

fn plain<P: ParameterSet>() -> Contestant {
    let dk = DecapsulationKey::<P>::generate();
    let pk = dk.encapsulation_key().as_ref().to_vec();
    let (ct, ss) = dk.encapsulation_key().encapsulate();
    assert_eq!(dk.decapsulate(&ct), ss);
    Contestant::new("saber-kem")
        .with(Keygen, DecapsulationKey::<P>::generate)
        .with(Encaps, move || {
            EncapsulationKey::<P>::try_from(black_box(&pk[..])).unwrap().encapsulate()
        })
        .with(Decaps, move || dk.decapsulate(black_box(&ct)))
}

fn prepared<P: ParameterSet>() -> Contestant {
    let dk = DecapsulationKey::<P>::generate().prepare();
    let ek = dk.encapsulation_key().prepare();
    let (ct, ss) = ek.encapsulate();
    assert_eq!(dk.decapsulate(&ct), ss);
    Contestant::new("saber-kem, prepared")
        .with(Encaps, move || ek.encapsulate())
        .with(Decaps, move || dk.decapsulate(black_box(&ct)))
}

struct SystemRng;

impl rusty_saber::rng::RNGState for SystemRng {
    fn randombytes(&mut self, out: &mut [u8]) -> Result<(), Box<dyn Error>> {
        Ok(getrandom::fill(out)?)
    }

    fn randombytes_init(&mut self, _: [u8; 48]) {}
}

fn rusty() -> Contestant {
    use rusty_saber::api::{CRYPTO_CIPHERTEXTBYTES, CRYPTO_PUBLICKEYBYTES, CRYPTO_SECRETKEYBYTES};
    use rusty_saber::kem::{crypto_kem_dec, crypto_kem_enc, crypto_kem_keypair};

    let keygen = || {
        let (mut pk, mut sk) = ([0; CRYPTO_PUBLICKEYBYTES], [0; CRYPTO_SECRETKEYBYTES]);
        crypto_kem_keypair(&mut pk, &mut sk, &mut SystemRng).unwrap();
        (pk, sk)
    };
    let (mut pk, sk) = keygen();
    let mut encaps = move || {
        let (mut ct, mut ss) = ([0; CRYPTO_CIPHERTEXTBYTES], [0; 32]);
        crypto_kem_enc(&mut ct, &mut ss, black_box(&mut pk), &mut SystemRng).unwrap();
        (ct, ss)
    };
    let (ct, sent) = encaps();
    let decaps = move || {
        let mut ss = [0; 32];
        crypto_kem_dec(&mut ss, black_box(&ct), &sk).unwrap();
        ss
    };
    assert_eq!(decaps(), sent);
    Contestant::new("rusty-saber").with(Keygen, keygen).with(Encaps, encaps).with(Decaps, decaps)
}
