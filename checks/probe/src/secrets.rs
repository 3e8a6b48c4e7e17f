//! The secrets of one exchange, worked out beside the library so that they can be searched for.

use saber_kem::ParameterSet;
use sha2::{Sha256, Sha512};
use sha3::{Digest, Sha3_256, Sha3_512};
use shake::{ExtendableOutput, Shake128, Update, XofReader};

use crate::valgrind::classify;

/// The most that s takes in a key.
const LONGEST_S: usize = 4 * 416;

pub struct Secrets {
    /// a ‖ r ‖ z
    pub seed: [u8; 96],
    pub coins: [u8; 32],
    pub m: [u8; 32],
    pub k: [u8; 32],
    pub r: [u8; 32],
    pub shared: [u8; 32],
    /// What the receiver gets: the shared secret, or the rejection key.
    pub received: [u8; 32],
    s: [u8; LONGEST_S],
}

impl Secrets {
    /// The random inputs of a trial. Everything else is derived from them, so Valgrind takes it
    /// all for secret, even the public key and the ciphertext.
    #[must_use]
    pub fn of_trial(trial: u8) -> Self {
        let (mut seed, mut coins) = ([0; 96], [0; 32]);
        let mut stream = Shake128::default().chain([trial]).finalize_xof();
        for input in [&mut seed[..], &mut coins] {
            stream.read(input);
            classify(input);
        }
        let [m, k, r, shared, received] = [[0; 32]; 5];
        Self { seed, coins, m, k, r, shared, received, s: [0; _] }
    }

    /// The seeds of the matrix and of the secret.
    #[must_use]
    pub fn keygen_seeds(&self) -> (&[u8; 32], &[u8; 32]) {
        let draws = self.seed.as_chunks().0;
        (&draws[0], &draws[1])
    }

    /// Works out the rest, from the key and the ciphertext that those inputs give.
    pub fn derive<P: ParameterSet>(&mut self, sk: &[u8], ct: &[u8]) {
        let (s, rest) = sk.split_at(sk.len() - P::ENCAPSULATION_KEY_SIZE - 64);
        self.s.fill(0);
        self.s[..s.len()].copy_from_slice(s);
        self.m = f::<P>(&self.coins, &[]);
        let pk_hash = f::<P>(&rest[..P::ENCAPSULATION_KEY_SIZE], &[]);
        let k_and_r = if is_90s::<P>() {
            Sha512::new_with_prefix(self.m).chain(pk_hash).finalize()
        } else {
            Sha3_512::new_with_prefix(self.m).chain(pk_hash).finalize()
        };
        self.k.copy_from_slice(&k_and_r[..32]);
        self.r.copy_from_slice(&k_and_r[32..]);
        self.shared = f::<P>(&self.k, &f::<P>(ct, &[]));
        self.received = self.shared;
    }

    /// Makes the receiver's secret that of a ciphertext which is not valid.
    pub fn reject<P: ParameterSet>(&mut self, ct: &[u8]) {
        self.received = f::<P>(&self.seed[64..], &f::<P>(ct, &[]));
    }

    pub(crate) fn named(&self) -> [(&'static str, &[u8]); 9] {
        [
            ("the seed", &self.seed[..64]),
            ("z", &self.seed[64..]),
            ("s", &self.s),
            ("the coins", &self.coins),
            ("m", &self.m),
            ("K", &self.k),
            ("r", &self.r),
            ("the shared secret", &self.shared),
            ("the rejection key", &self.received),
        ]
    }
}

fn is_90s<P: ParameterSet>() -> bool {
    P::NAME.ends_with("-90s")
}

/// F(a ‖ b)
#[must_use]
pub fn f<P: ParameterSet>(a: &[u8], b: &[u8]) -> [u8; 32] {
    if is_90s::<P>() {
        Sha256::new_with_prefix(a).chain(b).finalize().into()
    } else {
        Sha3_256::new_with_prefix(a).chain(b).finalize().into()
    }
}
