//! Saber.PKE. Every engine, multiplier and kind of key runs this one copy.
//!
//! Coefficients are kept mod 2^16. Packing drops their high bits, and so reduces mod q or p.

use subtle::Choice;
use zeroize::Zeroizing;

use super::context::Context;
use super::layout::{self, PackedT};
use super::operands::{PublicOperands, SecretOperands, accumulate_next, matrix_xof};
use super::sink::Sink;
use crate::arch::{Engine, declassify};
use crate::error::ImportError;
use crate::hash::{Follower, Hashes, Idle, Xof};
use crate::mul::arithmetic::Arithmetic;
use crate::params::{Ep, MessageWidth, ParameterSet, Width};
use crate::ring::{Kernels, Poly, SecretPoly};

/// b = round(Aᵀ·s), where A comes from `a` and s from `r`.
#[inline(never)]
pub(crate) fn keygen<P: ParameterSet, E: Engine, M: Arithmetic>(
    cx: &mut Context<P, E, M>,
    a: &[u8; 32],
    r: &[u8; 32],
    pk: &mut P::EncapsulationKeyBuffer,
    sk: &mut P::PkeSecretKey,
    pk_hash: &mut impl Follower,
) -> Result<(), M::Error> {
    let hashes = cx.engine.hashes();
    let seed_a = layout::public_key_mut::<P>(pk).1;
    derive_seed(hashes, a, seed_a);
    let mut matrix = matrix_xof::<P, _>(hashes, seed_a);

    let secrets = P::Eq::split_mut(sk.as_mut()).0;
    cx.sample_secrets(r, secrets, &mut matrix, |cx, s, packed| {
        cx.pack_secret(s, packed);
        Ok(())
    })?;

    // Row j of A meets only s[j], and adds one term to every b[i]. So A needs no transposing.
    let mut sums = Zeroizing::<P::Vector<M::Accumulator>>::default();
    let mut s = Zeroizing::<M::Secret>::default();
    for (j, packed) in secrets.iter().enumerate() {
        cx.load_secret(packed, &mut s)?;
        let is_last_row = j == P::L - 1;
        for (i, sum) in sums.as_mut().iter_mut().enumerate() {
            let b = layout::public_key_mut::<P>(pk).0;
            let known = if is_last_row { b[..i].as_flattened() } else { &[] };
            accumulate_next(cx, sum, &mut matrix, &s, &mut pk_hash.following(known))?;
            // Finishing b[i] at once lets F(pk) start beside the rest of the matrix.
            if is_last_row {
                let packed = &mut b[i];
                cx.finish(sum, |engine, b| engine.pack::<Ep>(round::<P>(b), packed))?;
            }
        }
    }
    Ok(())
}

/// b' = round(A·s') and `c_m` = the top εT bits of b·s' + h1 − 2^9·m, where s' comes from `r`.
#[inline(never)]
pub(crate) fn encrypt<P: ParameterSet, E: Engine, M: Arithmetic>(
    cx: &mut Context<P, E, M>,
    key: &mut impl PublicOperands<P, M>,
    m: &[u8; 32],
    r: &[u8; 32],
    ct: &mut impl Sink,
    ct_hash: &mut impl Follower,
) -> Result<(), M::Error> {
    let mut s = Zeroizing::<P::Vector<M::Secret>>::default();
    cx.sample_secrets(
        r,
        s.as_mut(),
        &mut (&mut *key, ct_hash.following(ct.known())),
        |cx, s, out| cx.multiplier.transform_secret(s, out),
    )?;

    for i in 0..P::L {
        let mut sum = Zeroizing::<M::Accumulator>::default();
        for (j, s) in s.as_ref().iter().enumerate() {
            key.accumulate_a(cx, &mut sum, (i, j), s, &mut ct_hash.following(ct.known()))?;
        }
        cx.finish(&mut sum, |engine, b| ct.put_b(engine, round::<P>(b)))?;
    }

    let mut sum = Zeroizing::<M::Accumulator>::default();
    for (j, s) in s.as_ref().iter().enumerate() {
        key.accumulate_b(cx, &mut sum, j, s)?;
    }
    cx.finish(&mut sum, |engine, v| ct.put_c_m(engine, hide_message::<P>(engine, v, m)))
}

/// m = the top bit of b'·s + h2 − 2^(10 − εT)·`c_m`.
#[inline(never)]
pub(crate) fn decrypt<P: ParameterSet, E: Engine, M: Arithmetic>(
    cx: &mut Context<P, E, M>,
    key: &impl SecretOperands<P, M>,
    ct: &P::CiphertextBuffer,
    m: &mut [u8; 32],
) -> Result<(), M::Error> {
    let (b, c_m) = layout::ciphertext::<P>(ct);
    let mut sum = Zeroizing::<M::Accumulator>::default();
    key.accumulate(cx, &mut sum, b)?;
    cx.finish(&mut sum, |engine, v| {
        engine.pack::<MessageWidth>(reveal_message::<P>(engine, v, c_m), m);
    })
}

/// Checks that every coefficient of an encoded secret is within the set's range. The multipliers
/// are exact only then, and the encoding has room for more. Only the verdict is revealed.
pub(crate) fn check_secret<P: ParameterSet>(
    kernels: impl Kernels,
    sk: &P::PkeSecretKey,
) -> Result<(), ImportError> {
    let mut residues = Poly::default();
    let mut in_range = Choice::from(1);
    for packed in P::Eq::split(sk.as_ref()).0 {
        kernels.unpack::<P::Eq>(packed, &mut residues);
        in_range &= SecretPoly::is_in_range::<P>(&residues);
    }
    if declassify(in_range) { Ok(()) } else { Err(ImportError::SecretRange) }
}

/// `seed_A` = XOF(a), so that the public key does not show the generator's own output.
#[inline(never)]
fn derive_seed(hashes: impl Hashes, a: &[u8; 32], seed_a: &mut [u8; 32]) {
    hashes.xof(a).read(seed_a, &mut Idle);
}

/// From mod q to mod p.
pub(crate) fn round<P: ParameterSet>(poly: &mut Poly) -> &Poly {
    for c in &mut poly.0 {
        *c = c.wrapping_add(P::H1) >> (P::Eq::BITS - Ep::BITS);
    }
    poly
}

/// Turns v' into `c_m`.
pub(crate) fn hide_message<'v, P: ParameterSet>(
    kernels: impl Kernels,
    v: &'v mut Poly,
    m: &[u8; 32],
) -> &'v Poly {
    let mut bits = Poly::default();
    kernels.unpack::<MessageWidth>(m, &mut bits);
    for (v, &bit) in v.0.iter_mut().zip(&bits.0) {
        *v = v.wrapping_add(P::H1).wrapping_sub(bit << (Ep::BITS - 1)) >> (Ep::BITS - P::Et::BITS);
    }
    v
}

/// Turns v into m.
pub(crate) fn reveal_message<'v, P: ParameterSet>(
    kernels: impl Kernels,
    v: &'v mut Poly,
    packed: &PackedT<P>,
) -> &'v Poly {
    let mut c_m = Poly::default();
    kernels.unpack::<P::Et>(packed, &mut c_m);
    for (v, &c) in v.0.iter_mut().zip(&c_m.0) {
        *v = v.wrapping_add(P::H2).wrapping_sub(c << (Ep::BITS - P::Et::BITS)) >> (Ep::BITS - 1);
    }
    v
}
