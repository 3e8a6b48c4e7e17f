//! Saber.PKE. Every engine, multiplier and kind of key runs this one copy.
//!
//! Coefficients are kept mod 2^16. Packing drops their high bits, and so reduces mod q or p.

use subtle::Choice;
use zeroize::Zeroizing;

use super::context::Context;
use super::layout::{self, PackedP};
use super::operands::{PublicOperands, SecretOperands, accumulate_next, matrix_xof};
use super::sink::Sink;
use crate::arch::Engine;
use crate::error::ImportError;
use crate::hash::{Follower, Hashes, Idle, Xof};
use crate::mul::Multiplier;
use crate::params::{Ep, MessageWidth, ParameterSet, Width};
use crate::ring::{Kernels, Poly, SecretPoly};

/// b = round(Aᵀ·s), where A comes from `a` and s from `r`.
pub(crate) fn keygen<P: ParameterSet, E: Engine, M: Multiplier>(
    cx: &mut Context<P, E, M>,
    a: &[u8; 32],
    r: &[u8; 32],
    pk: &mut P::PublicKey,
    sk: &mut P::PkeSecretKey,
    pk_hash: &mut impl Follower,
) -> Result<(), M::Error> {
    let hashes = cx.engine.hashes();
    let seed_a = layout::public_key_mut::<P>(pk).1;
    hashes.xof(a).read(seed_a, &mut Idle);

    // Row j of A meets only s[j], and adds one term to every b[i]. So A needs no transposing.
    let mut matrix = matrix_xof::<P, _>(hashes, seed_a);
    let mut secret = hashes.xof(r);
    let mut sums = Zeroizing::<P::Vector<M::Accumulator>>::default();
    let mut s = Zeroizing::<M::Secret>::default();
    let mut written = 0;
    for (j, packed) in P::Eq::split_mut(sk.as_mut()).0.iter_mut().enumerate() {
        cx.sample_secret(&mut secret, &mut s, Some(packed), &mut matrix)?;
        for (i, sum) in sums.as_mut().iter_mut().enumerate() {
            let known = &pk.as_ref()[..written];
            accumulate_next(cx, sum, &mut matrix, &s, &mut pk_hash.following(known))?;
            // Finishing b[i] at once lets F(pk) start beside the rest of the matrix.
            if j == P::L - 1 {
                let mut b = Zeroizing::<Poly>::default();
                cx.multiplier.finish(sum, &mut b)?;
                round::<P>(&mut b);
                cx.engine.pack::<Ep>(&b, &mut layout::public_key_mut::<P>(pk).0[i]);
                written += size_of::<PackedP>();
            }
        }
    }
    Ok(())
}

/// b' = round(A·s') and `c_m` = the top εT bits of b·s' + h1 − 2^9·m, where s' comes from `r`.
pub(crate) fn encrypt<P: ParameterSet, E: Engine, M: Multiplier>(
    cx: &mut Context<P, E, M>,
    key: &mut impl PublicOperands<P, M>,
    m: &[u8; 32],
    r: &[u8; 32],
    ct: &mut impl Sink,
    ct_hash: &mut impl Follower,
) -> Result<(), M::Error> {
    let mut secret = cx.engine.hashes().xof(r);
    let mut s = Zeroizing::<P::Vector<M::Secret>>::default();
    for s in s.as_mut() {
        cx.sample_secret(&mut secret, s, None, &mut (&mut *key, ct_hash.following(ct.known())))?;
    }

    let mut poly = Zeroizing::<Poly>::default();
    for i in 0..P::L {
        let mut sum = Zeroizing::<M::Accumulator>::default();
        for (j, s) in s.as_ref().iter().enumerate() {
            key.accumulate_a(cx, &mut sum, (i, j), s, &mut ct_hash.following(ct.known()))?;
        }
        cx.multiplier.finish(&mut sum, &mut poly)?;
        round::<P>(&mut poly);
        ct.put_b(cx.engine, i, &poly);
    }

    let mut sum = Zeroizing::<M::Accumulator>::default();
    for (j, s) in s.as_ref().iter().enumerate() {
        key.accumulate_b(cx, &mut sum, j, s)?;
    }
    cx.multiplier.finish(&mut sum, &mut poly)?;
    hide_message::<P>(cx.engine, &mut poly, m);
    ct.put_c_m(cx.engine, &poly);
    Ok(())
}

/// m = the top bit of b'·s + h2 − 2^(10 − εT)·`c_m`.
pub(crate) fn decrypt<P: ParameterSet, E: Engine, M: Multiplier>(
    cx: &mut Context<P, E, M>,
    key: &impl SecretOperands<P, M>,
    ct: &P::Ciphertext,
    m: &mut [u8; 32],
) -> Result<(), M::Error> {
    let (b, c_m) = layout::ciphertext::<P>(ct);
    let mut sum = Zeroizing::<M::Accumulator>::default();
    for (j, b) in b.iter().enumerate() {
        key.accumulate(cx, &mut sum, b, j)?;
    }

    let mut v = Zeroizing::<Poly>::default();
    cx.multiplier.finish(&mut sum, &mut v)?;
    reveal_message::<P>(cx.engine, &mut v, c_m);
    cx.engine.pack::<MessageWidth>(&v, m);
    Ok(())
}

/// Checks that every coefficient of an encoded secret is within the set's range. The multipliers
/// are exact only then, and the encoding has room for more. Only the verdict is revealed.
pub(crate) fn check_secret<P: ParameterSet>(
    kernels: impl Kernels,
    sk: &P::PkeSecretKey,
) -> Result<(), ImportError> {
    let mut residues = Zeroizing::<Poly>::default();
    let mut in_range = Choice::from(1);
    for packed in P::Eq::split(sk.as_ref()).0 {
        kernels.unpack::<P::Eq>(packed, &mut residues);
        in_range &= SecretPoly::is_in_range::<P>(&residues);
    }
    if in_range.into() { Ok(()) } else { Err(ImportError::SecretRange) }
}

/// From mod q to mod p.
fn round<P: ParameterSet>(poly: &mut Poly) {
    for c in &mut poly.0 {
        *c = c.wrapping_add(P::H1) >> (P::Eq::BITS - Ep::BITS);
    }
}

/// Turns v' into `c_m`.
fn hide_message<P: ParameterSet>(kernels: impl Kernels, v: &mut Poly, m: &[u8; 32]) {
    let mut bits = Zeroizing::<Poly>::default();
    kernels.unpack::<MessageWidth>(m, &mut bits);
    for (v, &bit) in v.0.iter_mut().zip(&bits.0) {
        *v = v.wrapping_add(P::H1).wrapping_sub(bit << (Ep::BITS - 1)) >> (Ep::BITS - P::Et::BITS);
    }
}

/// Turns v into m.
fn reveal_message<P: ParameterSet>(
    kernels: impl Kernels,
    v: &mut Poly,
    packed: &layout::PackedT<P>,
) {
    let mut c_m = Poly::default();
    kernels.unpack::<P::Et>(packed, &mut c_m);
    for (v, &c) in v.0.iter_mut().zip(&c_m.0) {
        *v = v.wrapping_add(P::H2).wrapping_sub(c << (Ep::BITS - P::Et::BITS)) >> (Ep::BITS - 1);
    }
}
