//! The named multipliers and each engine's own, against vectors and against each other.

use core::convert::Infallible;
use std::vec::Vec;

use proptest::collection::vec as vec_of;
use proptest::prelude::*;

use super::arithmetic::{self, replay};
use super::masked::Masked;
use super::ntt16::{Ntt16, PortableLanes, Steps, Twice};
use super::ntt32::{Compact, Halves, Ntt32};
use super::*;
use crate::arch::{Baseline, Engine, Highs};
use crate::params::{
    Bits, FireSaber, LightSaber, N, Saber, UFireSaber, ULightSaber, USaber, Width,
};
use crate::ring::pack::{pack, unpack};
use crate::testing::{for_each_engine, on_each_level, rsp, seeded};

/// Evaluates `$body` with `$multiplier` bound to each multiplier, and `$name` to its name.
macro_rules! for_each_multiplier {
    (|$name:ident, $multiplier:ident| $body:expr) => {
        on_each_level(|| {
            for_each_multiplier!(@ $name, $multiplier, $body, Schoolbook Karatsuba ToomCook Ntt24);
        });
        for_each_engine!(|engine| {
            let ($name, $multiplier) = (engine.name(), &mut FromBytes(engine.multiplier()));
            $body;
        });
        let ($name, $multiplier) = ("Twice", &mut FromBytes(Ntt16::new(Twice(PortableLanes))));
        $body;
        let ($name, $multiplier) = ("Ntt32", &mut FromBytes(Ntt32(Halves)));
        $body;
        let ($name, $multiplier) = ("Compact", &mut FromBytes(Compact(Halves)));
        $body;
        let ($name, $multiplier) = ("Highs", &mut FromBytes(Ntt32(Highs)));
        $body;
        let ($name, $multiplier) = ("Masked", &mut FromBytes(Masked));
        $body;
    };
    (@ $name:ident, $multiplier:ident, $body:expr, $($named:ident)*) => {$({
        let ($name, $multiplier) = (stringify!($named), &mut $named::new());
        $body;
    })*};
}

/// The engines' own multipliers take bytes. This lets the same tests run on them.
struct FromBytes<A>(A);

impl<A: arithmetic::Arithmetic> Multiplier for FromBytes<A> {
    type Public = Poly;
    type Secret = A::Secret;
    type Accumulator = A::Accumulator;
    type Error = A::Error;

    fn transform_public(&mut self, a: &Poly, out: &mut Poly) -> Result<(), A::Error> {
        out.clone_from(a);
        Ok(())
    }

    fn transform_secret(&mut self, s: &SecretPoly, out: &mut A::Secret) -> Result<(), A::Error> {
        self.0.transform_secret(s, out)
    }

    fn accumulate(
        &mut self,
        sum: &mut A::Accumulator,
        a: &Poly,
        s: &A::Secret,
    ) -> Result<(), A::Error> {
        let mut packed = [0; 416];
        pack::<Bits<13>>(a, &mut packed);
        self.0.accumulate_packed::<Bits<13>>(Baseline, sum, &mut replay(&packed), s)
    }

    fn finish(&mut self, sum: &mut A::Accumulator, out: &mut Poly) -> Result<(), A::Error> {
        self.0.finish(sum, out)
    }
}

fn inner_product<P: ParameterSet, M: Multiplier<Error = Infallible>>(
    multiplier: &mut M,
    a: &[Poly],
    s: &[SecretPoly],
) -> [u16; N] {
    let (mut public, mut secret, mut sum, mut out) = Default::default();
    multiplier.begin(Bounds::of::<P>()).unwrap();
    for (a, s) in a.iter().zip(s) {
        multiplier.transform_public(a, &mut public).unwrap();
        multiplier.transform_secret(s, &mut secret).unwrap();
        multiplier.accumulate(&mut sum, &public, &secret).unwrap();
    }
    multiplier.finish(&mut sum, &mut out).unwrap();
    out.0.map(|c| c % 8192)
}

fn polys<W: Width>(bytes: &[u8]) -> Vec<Poly> {
    let unpacked = |packed| {
        let mut poly = Poly::default();
        unpack::<W>(packed, &mut poly);
        poly
    };
    W::split(bytes).0.iter().map(unpacked).collect()
}

fn check_vectors<P: ParameterSet>() {
    for record in rsp::records(P::NAME, "inner-product", 11) {
        let [a, s, first, sum] =
            ["a", "s", "first", "sum"].map(|field| polys::<P::Eq>(&record.bytes(field)));
        let lift = |s: &Poly| SecretPoly::new::<P>(&s.0.map(|c| c as i8)).unwrap();
        let s: Vec<_> = s.iter().map(lift).collect();
        assert_eq!((a.len(), s.len()), (P::L, P::L));
        for_each_multiplier!(|name, multiplier| {
            let results = [&a[..1], &a].map(|a| inner_product::<P, _>(multiplier, a, &s));
            let results = results.map(|poly| poly.map(|c| c & P::Eq::MASK));
            assert_eq!(results, [first[0].0, sum[0].0], "{name}: {}", record.label);
        });
    }
}

#[test]
#[cfg_attr(not(saber_kats), ignore = "the vectors are in the repository, and not in the package")]
fn inner_product_vectors() {
    check_vectors::<LightSaber>();
    check_vectors::<Saber>();
    check_vectors::<FireSaber>();
    check_vectors::<ULightSaber>();
    check_vectors::<USaber>();
    check_vectors::<UFireSaber>();
}

#[test]
fn all_pass_the_conformance_check() {
    for_each_multiplier!(|name, multiplier| {
        assert_eq!(check_conformance::<LightSaber, _>(multiplier), Ok(()), "{name}");
        assert_eq!(check_conformance::<Saber, _>(multiplier), Ok(()), "{name}");
        assert_eq!(check_conformance::<FireSaber, _>(multiplier), Ok(()), "{name}");
        assert_eq!(check_conformance::<UFireSaber, _>(multiplier), Ok(()), "{name}");
    });
}

/// A wiped secret is zero, and a wiped sum is the empty one.
fn check_wiping<M: Multiplier<Error = Infallible>>(multiplier: &mut M, name: &str) {
    let (mut public, mut secret, mut sum, mut out) = Default::default();
    multiplier.transform_public(&Poly([1; N]), &mut public).unwrap();
    multiplier.transform_secret(&SecretPoly([1; N]), &mut secret).unwrap();
    // `Ntt24` moves the first product to another part of its sum.
    for _ in 0..2 {
        multiplier.accumulate(&mut sum, &public, &secret).unwrap();
    }
    secret.zeroize();
    sum.zeroize();
    multiplier.accumulate(&mut sum, &public, &secret).unwrap();
    multiplier.finish(&mut sum, &mut out).unwrap();
    assert_eq!(out.0.map(|c| c % 8192), [0; N], "{name}");
}

#[test]
fn operands_are_wiped_and_print_as_redacted() {
    for_each_multiplier!(|name, multiplier| check_wiping(multiplier, name));
    let secret = <Schoolbook as Multiplier>::Secret::default();
    assert_eq!(std::format!("{secret:?}"), "Operand(<redacted>)");
}

/// Coefficients that are uniform, or that all lie at the edges of the centred range.
fn public() -> impl Strategy<Value = Poly> {
    (any::<[u16; N]>(), any::<bool>())
        .prop_map(|(words, edges)| Poly(words.map(|c| if edges { 4095 + c % 2 } else { c % 8192 })))
}

/// Uniform coefficients from a random part of the range, so that some are all of one sign.
fn secret<P: ParameterSet>() -> impl Strategy<Value = SecretPoly> {
    let range = Bounds::of::<P>().secret_range();
    (any::<[u8; N]>(), range.clone(), range).prop_map(|(bytes, a, b)| {
        SecretPoly::new::<P>(&bytes.map(|c| a.min(b) + (c % (a.abs_diff(b) + 1)) as i8)).unwrap()
    })
}

fn check_agreement<P: ParameterSet>(a: &[Poly], s: &[SecretPoly]) {
    let expected = inner_product::<P, _>(&mut Schoolbook::new(), a, s);
    for_each_multiplier!(|name, multiplier| {
        assert_eq!(inner_product::<P, _>(multiplier, a, s), expected, "{name}");
    });
}

/// Every lane of both operands and of their product.
fn lanes_of(mut multiplier: Ntt16<impl Steps>, a: &Poly, s: &SecretPoly) -> Vec<i32> {
    use arithmetic::{Arithmetic, Preparable};

    let (mut public, mut secret, mut sum) = Default::default();
    let mut packed = [0; 416];
    pack::<Bits<13>>(a, &mut packed);
    multiplier.transform_stored::<Bits<13>>(Baseline, &packed, &mut public);
    multiplier.transform_secret(s, &mut secret).unwrap();
    multiplier.accumulate(&mut sum, &public, &secret);
    let rows = public.0.iter().chain(secret.0.iter().flatten()).flat_map(|both| both.0);
    // NEON has its own order within these rows. On x86-64, AVX2 and AVX-512 share prepared keys.
    let ordered = rows.flat_map(|mut row| {
        if cfg!(saber_neon) {
            row.0.sort_unstable();
        }
        row.0
    });
    let wide = sum.0.rows.iter().flatten().flat_map(|both| both.0).flat_map(|row| row.0);
    ordered.map(i32::from).chain(wide).collect()
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn multipliers_agree(
        a in vec_of(public(), 4),
        light in vec_of(secret::<LightSaber>(), 1..=2),
        saber in vec_of(secret::<Saber>(), 1..=3),
        fire in vec_of(secret::<FireSaber>(), 1..=4),
    ) {
        check_agreement::<LightSaber>(&a, &light);
        check_agreement::<Saber>(&a, &saber);
        check_agreement::<FireSaber>(&a, &fire);
    }

    /// So the bounds that the portable lanes assert hold for all.
    #[test]
    fn engines_have_the_same_operands(a in public(), s in secret::<LightSaber>()) {
        let expected = lanes_of(Ntt16::new(PortableLanes), &a, &s);
        assert_eq!(lanes_of(Ntt16::new(Twice(PortableLanes)), &a, &s), expected);
        for_each_engine!(|engine| assert_eq!(lanes_of(engine.multiplier(), &a, &s), expected));
    }
}
