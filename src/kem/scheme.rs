//! Saber.KEM: the Fujisaki-Okamoto transform of the PKE, with implicit rejection. Every engine,
//! multiplier and kind of key runs this one copy.

use subtle::{ConditionallySelectable, ConstantTimeEq};

use crate::arch::Engine;
use crate::error::ImportError;
use crate::hash::{Background, FAhead, Hashes, Idle, State};
use crate::mul::Multiplier;
use crate::params::ParameterSet;
use crate::pke::context::Context;
use crate::pke::operands::{PublicOperands, SecretOperands};
use crate::pke::scheme as pke;
use crate::pke::sink::{Comparer, Sink, Writer};
use crate::ring::{Kernels, Poly};
use crate::wipe::Wiped;

/// Two 32-byte values side by side: the input or the output of a hash.
type Halves = Wiped<[[u8; 32]; 2]>;

/// What a KEM secret key holds beyond the PKE's two keys.
#[derive(Clone)]
pub(super) struct Tail {
    /// F(pk)
    pub(super) pk_hash: [u8; 32],
    /// The secret that rejection keys are derived from.
    pub(super) z: Wiped<[u8; 32]>,
}

/// F(pk), or the key to compute it from.
#[derive(Clone, Copy)]
pub(super) enum KeyHash<'a> {
    Known(&'a [u8; 32]),
    Of(&'a [u8]),
}

pub(super) fn keygen<P: ParameterSet, E: Engine, M: Multiplier>(
    cx: &mut Context<P, E, M>,
    [a, r, z]: &[[u8; 32]; 3],
    pk: &mut P::PublicKey,
    sk: &mut P::PkeSecretKey,
    tail: &mut Tail,
) -> Result<(), M::Error> {
    pke::keygen(cx, a, r, pk, sk)?;
    cx.engine.hashes().f(pk.as_ref(), &mut tail.pk_hash, &mut Idle);
    *tail.z = *z;
    Ok(())
}

/// m = F(coins);  K̂ ‖ r = G(m ‖ F(pk));  ct = encrypt(pk, m, r);  ss = F(K̂ ‖ F(ct))
pub(super) fn encaps<P: ParameterSet, E: Engine, M: Multiplier>(
    cx: &mut Context<P, E, M>,
    key: &mut impl PublicOperands<P, M>,
    key_hash: KeyHash,
    coins: &[u8; 32],
    ct: &mut P::Ciphertext,
    ss: &mut [u8; 32],
) -> Result<(), M::Error> {
    let hashes = cx.engine.hashes();
    let mut m_and_hash = Halves::ZERO;
    let [m, pk_hash] = &mut *m_and_hash;
    hashes.f(coins, m, key);
    match key_hash {
        KeyHash::Known(known) => *pk_hash = *known,
        KeyHash::Of(pk) => hashes.f(pk, pk_hash, key),
    }

    let mut k_and_r = Halves::ZERO;
    let mut ct = Hashed::new::<P>(hashes, Writer::<P>::new(ct));
    derive_and_encrypt(cx, key, &m_and_hash, &mut k_and_r, &mut ct)?;
    ct.shared_secret(hashes, &mut k_and_r, ss);
    Ok(())
}

/// m = decrypt(sk, ct);  K̂ ‖ r = G(m ‖ F(pk));  ss = F((K̂ if encrypt(pk, m, r) = ct else z) ‖ F(ct))
pub(super) fn decaps<P: ParameterSet, E: Engine, M: Multiplier>(
    cx: &mut Context<P, E, M>,
    secret: &impl SecretOperands<P, M>,
    key: &mut impl PublicOperands<P, M>,
    tail: &Tail,
    ct: &P::Ciphertext,
    ss: &mut [u8; 32],
) -> Result<(), M::Error> {
    let hashes = cx.engine.hashes();
    let mut m_and_hash = Wiped([[0; 32], tail.pk_hash]);
    pke::decrypt(cx, secret, ct, &mut m_and_hash[0])?;

    let mut k_and_r = Halves::ZERO;
    let mut ct = Hashed::new::<P>(hashes, Comparer::<P>::new(ct));
    derive_and_encrypt(cx, key, &m_and_hash, &mut k_and_r, &mut ct)?;

    let rejected = !ct.sink.is_equal();
    for (k, z) in k_and_r[0].iter_mut().zip(&*tail.z) {
        k.conditional_assign(z, rejected);
    }
    ct.shared_secret(hashes, &mut k_and_r, ss);
    Ok(())
}

/// The checks on an imported key. Only their verdict depends on the secret.
pub(super) fn check_key<P: ParameterSet>(
    engine: impl Engine,
    pk: &P::PublicKey,
    sk: &P::PkeSecretKey,
    tail: &Tail,
) -> Result<(), ImportError> {
    let mut pk_hash = [0; 32];
    engine.hashes().f(pk.as_ref(), &mut pk_hash, &mut Idle);
    if !bool::from(pk_hash.ct_eq(&tail.pk_hash)) {
        return Err(ImportError::PublicKeyHash);
    }
    pke::check_secret::<P>(engine, sk)
}

/// K̂ ‖ r = G(m ‖ F(pk)), and encrypt(pk, m, r) into `ct`.
fn derive_and_encrypt<P: ParameterSet, E: Engine, M: Multiplier>(
    cx: &mut Context<P, E, M>,
    key: &mut impl PublicOperands<P, M>,
    m_and_hash: &Halves,
    k_and_r: &mut Halves,
    ct: &mut impl Sink,
) -> Result<(), M::Error> {
    cx.engine.hashes().g(m_and_hash.as_flattened(), k_and_r, &mut (&mut *key, &mut *ct));
    pke::encrypt(cx, key, &m_and_hash[0], &k_and_r[1], ct)
}

/// A sink whose ciphertext is hashed in the background, as far as it is known.
struct Hashed<S, H: Hashes> {
    sink: S,
    hash: H::FAhead,
}

impl<S: Sink, H: Hashes> Hashed<S, H> {
    #[inline]
    fn new<P: ParameterSet>(hashes: H, sink: S) -> Self {
        Self { sink, hash: hashes.f_ahead(P::CIPHERTEXT_SIZE) }
    }

    /// ss = F(K̂ ‖ F(ct)). F(ct) takes the place of r.
    fn shared_secret(&mut self, hashes: H, k_and_r: &mut Halves, ss: &mut [u8; 32]) {
        self.hash.finish(self.sink.known(), &mut k_and_r[1]);
        hashes.f(k_and_r.as_flattened(), ss, &mut Idle);
    }
}

impl<S: Sink, H: Hashes> Background for Hashed<S, H> {
    #[inline]
    fn next_state(&mut self) -> Option<&mut State> {
        self.hash.next_state(self.sink.known())
    }
}

impl<S: Sink, H: Hashes> Sink for Hashed<S, H> {
    #[inline]
    fn put_b(&mut self, kernels: impl Kernels, i: usize, b: &Poly) {
        self.sink.put_b(kernels, i, b);
    }

    #[inline]
    fn put_c_m(&mut self, kernels: impl Kernels, c_m: &Poly) {
        self.sink.put_c_m(kernels, c_m);
    }

    #[inline]
    fn known(&self) -> &[u8] {
        self.sink.known()
    }
}
