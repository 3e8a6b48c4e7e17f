//! For this project's own firmware tests. It is not part of the API, and may change at any time.

use zeroize::Zeroizing;

use super::Mode;
use super::mode::in_mode;
use crate::arch::Engine;
use crate::mul::arithmetic::{Arithmetic, replay};
use crate::params::{ParameterSet, Width};
use crate::pke::context::Context;

/// Σ aⱼ·sⱼ on the mode's own multiplier, with all three packed mod q. No key or ciphertext can bring
/// a 13-bit public operand to its extremes, so the KEM's own methods cannot test them.
///
/// # Panics
/// Unless `a` and `s` are equally many whole polynomials, and `out` is one.
pub fn inner_product<P: ParameterSet, S: Mode>(a: &[u8], s: &[u8], out: &mut [u8], _: S) {
    let size = size_of::<<P::Eq as Width>::Packed>();
    assert!(a.len() == s.len() && P::Eq::split(a).1.is_empty() && out.len() == size);
    in_mode!(P, S, |cx| run(cx, a, s, out));
}

fn run<P: ParameterSet, E: Engine, M: Arithmetic>(
    cx: &mut Context<P, E, M>,
    a: &[u8],
    s: &[u8],
    out: &mut [u8],
) -> Result<(), M::Error> {
    let (mut sum, mut secret) =
        (Zeroizing::<M::Accumulator>::default(), Zeroizing::<M::Secret>::default());
    for (a, s) in P::Eq::split(a).0.iter().zip(P::Eq::split(s).0) {
        cx.load_secret(s, &mut secret)?;
        cx.accumulate::<P::Eq>(&mut sum, &mut replay(a.as_ref()), &secret)?;
    }
    cx.finish(&mut sum, |engine, sum| engine.pack::<P::Eq>(sum, &mut P::Eq::split_mut(out).0[0]))
}
