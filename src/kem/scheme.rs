//! Saber.KEM: the Fujisaki-Okamoto transform of the PKE, with implicit rejection. Every engine,
//! multiplier and kind of key runs this one copy.

use subtle::ConstantTimeEq;

use super::SharedSecret;
use super::layout::{Fields, FieldsMut};
use crate::arch::{Engine, for_set};
use crate::error::ImportError;
use crate::hash::{FAhead, Follower, Hashes, Idle};
use crate::mul::arithmetic::Arithmetic;
use crate::params::ParameterSet;
use crate::pke::context::Context;
use crate::pke::operands::{self, PackedSecret, PublicOperands, SecretOperands};
use crate::pke::scheme as pke;
use crate::pke::sink::{Comparer, Sink, Writer};
use crate::wipe::Wiped;

/// Two 32-byte values side by side: the input or the output of a hash.
type Halves = Wiped<[[u8; 32]; 2]>;

/// F(pk), or the key to compute it from.
#[derive(Clone, Copy)]
pub(super) enum KeyHash<'a> {
    Known(&'a [u8; 32]),
    Of(&'a [u8]),
}

pub(crate) fn keygen<P: ParameterSet, E: Engine, M: Arithmetic>(
    cx: &mut Context<P, E, M>,
    [a, r, z]: &[[u8; 32]; 3],
    FieldsMut { s, pk, pk_hash, z: stored_z }: FieldsMut<P>,
) -> Result<(), M::Error> {
    let mut hash = cx.engine.hashes().f_ahead(P::ENCAPSULATION_KEY_SIZE);
    pke::keygen(cx, a, r, pk, s, &mut hash)?;
    hash.finish(pk.as_ref(), pk_hash);
    *stored_z = *z;
    Ok(())
}

/// m = F(coins);  K̂ ‖ r = G(m ‖ F(pk));  ct = encrypt(pk, m, r);  ss = F(K̂ ‖ F(ct))
pub(super) fn encaps<P: ParameterSet, E: Engine, M: Arithmetic>(
    cx: &mut Context<P, E, M>,
    key: &mut impl PublicOperands<P, M>,
    key_hash: KeyHash,
    coins: &[u8; 32],
    ct: &mut P::CiphertextBuffer,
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

    let mut k_and_hash = Halves::ZERO;
    encrypt_and_hash(cx, key, &m_and_hash, &mut Writer::<P>::new(ct), &mut k_and_hash)?;
    hashes.f(k_and_hash.as_flattened(), ss, &mut Idle);
    Ok(())
}

/// m = decrypt(sk, ct);  K̂ ‖ r = G(m ‖ F(pk));  ss = F((K̂ if encrypt(pk, m, r) = ct else z) ‖ F(ct))
pub(super) fn decaps<P: ParameterSet, E: Engine, M: Arithmetic>(
    cx: &mut Context<P, E, M>,
    secret: &impl SecretOperands<P, M>,
    key: &mut impl PublicOperands<P, M>,
    fields: Fields<P>,
    ct: &P::CiphertextBuffer,
) -> Result<SharedSecret, M::Error> {
    let hashes = cx.engine.hashes();
    let mut m_and_hash = Wiped([[0; 32], *fields.pk_hash]);
    pke::decrypt(cx, secret, ct, &mut m_and_hash[0])?;

    let mut k_and_hash = Halves::ZERO;
    let mut comparer = Comparer::<P>::new(ct);
    encrypt_and_hash(cx, key, &m_and_hash, &mut comparer, &mut k_and_hash)?;

    // `subtle` hides from the compiler that this is a bit. Its own selection would negate it with
    // an overflow check, where those are on.
    let rejected = comparer.is_equal().unwrap_u8().wrapping_sub(1);
    for (k, z) in k_and_hash[0].iter_mut().zip(fields.z) {
        *k ^= rejected & (*k ^ z);
    }
    let mut ss = SharedSecret(Wiped::ZERO);
    hashes.f(k_and_hash.as_flattened(), &mut ss.0, &mut Idle);
    Ok(ss)
}

/// [`encaps`], from a public key's bytes. F(pk) is computed now, and not on import, so that it can
/// run beside the matrix.
#[inline]
pub(crate) fn encaps_from_bytes<P: ParameterSet, E: Engine, M: Arithmetic>(
    cx: &mut Context<P, E, M>,
    pk: &P::EncapsulationKeyBuffer,
    coins: &[u8; 32],
    ct: &mut P::CiphertextBuffer,
    ss: &mut [u8; 32],
) -> Result<(), M::Error> {
    let key = &mut operands::from_seed::<P, _>(cx.engine.hashes(), pk);
    encaps(cx, key, KeyHash::Of(pk.as_ref()), coins, ct, ss)
}

/// [`decaps`], from a secret key's bytes.
#[inline]
pub(crate) fn decaps_from_bytes<P: ParameterSet, E: Engine, M: Arithmetic>(
    cx: &mut Context<P, E, M>,
    fields: Fields<P>,
    ct: &P::CiphertextBuffer,
) -> Result<SharedSecret, M::Error> {
    let key = &mut operands::from_seed::<P, _>(cx.engine.hashes(), fields.pk);
    decaps(cx, &PackedSecret(fields.s), key, fields, ct)
}

/// The checks on an imported key. Only their verdict depends on the secret.
pub(super) fn check_key<P: ParameterSet>(
    engine: impl Engine,
    key: Fields<P>,
) -> Result<(), ImportError> {
    if for_set!(P, engine, |engine| has_its_hash(engine.hashes(), key)) {
        return pke::check_secret::<P>(engine, key.s);
    }
    // Twins have the same length, so this is the only sign that they have been mixed up.
    #[cfg(feature = "90s")]
    if has_its_hash(engine.hashes(), key) || has_its_hash(crate::hash::Sha2AndAes, key) {
        return Err(ImportError::OtherVariant { matching_set: P::TWIN });
    }
    Err(ImportError::PublicKeyHash)
}

fn has_its_hash<P: ParameterSet>(hashes: impl Hashes, key: Fields<P>) -> bool {
    let mut pk_hash = [0; 32];
    hashes.f(key.pk.as_ref(), &mut pk_hash, &mut Idle);
    pk_hash.ct_eq(key.pk_hash).into()
}

/// What both sides do: K̂ ‖ r = G(m ‖ F(pk)), and encrypt(pk, m, r) into `ct`. Leaves K̂ ‖ F(ct) in
/// `out`, where ct is the one that the sink knows.
fn encrypt_and_hash<P: ParameterSet, E: Engine, M: Arithmetic>(
    cx: &mut Context<P, E, M>,
    key: &mut impl PublicOperands<P, M>,
    m_and_hash: &Halves,
    ct: &mut impl Sink,
    out: &mut Halves,
) -> Result<(), M::Error> {
    let hashes = cx.engine.hashes();
    let mut ct_hash = hashes.f_ahead(P::CIPHERTEXT_SIZE);
    hashes.g(m_and_hash.as_flattened(), out, &mut (&mut *key, ct_hash.following(ct.known())));
    let (m, r) = (&m_and_hash[0], &out[1]);
    pke::encrypt(cx, key, m, r, ct, &mut ct_hash)?;
    ct_hash.finish(ct.known(), &mut out[1]);
    Ok(())
}
