//! The proof that no step overflows and that every result is exact: the real code, run on ranges.
//!
//! No step looks at the data, so one run covers every input. The assembly for the DSP extension
//! runs here as [`Long`], and so does [`Highs`].

use core::convert::Infallible;
use core::marker::PhantomData;

use proptest::prelude::*;

use super::long::Long;
use super::loops::{Loops, Products};
use super::range::{LARGEST_OUTPUT, Range};
use super::tables::{GAMMAS, Twiddle};
use super::word::Word;
use super::{Compact, Halves, Ntt32};
use crate::arch::{Baseline, Highs};
use crate::mul::arithmetic::{Arithmetic, Preparable, replay};
use crate::mul::{PUBLIC_BOUND, Poly, SecretPoly, centred, product_bound};
use crate::params::{Bits, N, SETS};
use crate::ring::pack::pack;
use crate::testing::seeded;

const P: i64 = super::tables::P as i64;

#[derive(Clone, Copy)]
struct OnRanges<X>(X);

impl<X: Products<Range>> Loops for OnRanges<X> {
    type Word = Range;
    type Products = X;
}

/// On ranges, this stands for every public operand.
fn largest_public() -> [u8; 416] {
    let (c, mut packed) = (PUBLIC_BOUND as u16, [0; 416]);
    assert_eq!(i64::from(centred(c)), -PUBLIC_BOUND);
    pack::<Bits<13>>(&Poly([c; N]), &mut packed);
    packed
}

/// Runs a sum of `terms` products, of which `at_once` share an inverse transform.
fn prove<A>(mut multiplier: A, secret_bound: i8, terms: usize, at_once: usize)
where
    A: Arithmetic<Error = Infallible>,
{
    assert!(secret_bound <= 7, "a secret does not fit in a nibble");
    LARGEST_OUTPUT.set(0);
    let (a, (mut s, mut sum)) = (largest_public(), Default::default());
    let Ok(()) = multiplier.transform_secret(&SecretPoly([secret_bound; N]), &mut s);
    for _ in 0..terms {
        let Ok(()) =
            multiplier.accumulate_packed::<Bits<13>>(Baseline, &mut sum, &mut replay(&a), &s);
    }
    let Ok(()) = multiplier.finish(&mut sum, &mut Poly::default());

    // Congruent values that differ by less than P are equal.
    let (computed, true_sum) = (LARGEST_OUTPUT.get(), at_once as i64 * product_bound(secret_bound));
    assert!(computed >= P / 2, "no reduction is this good");
    assert!(computed + true_sum < P, "the result is ambiguous");
}

fn prove_fast(products: impl Products<Range>, secret_bound: i8, terms: usize) {
    prove(Ntt32(OnRanges(products)), secret_bound, terms, terms);
}

fn prove_compact(products: impl Products<Range>, secret_bound: i8, terms: usize) {
    prove(Compact(OnRanges(products)), secret_bound, terms, 1);
}

/// The largest magnitudes in a transformed public operand, a transformed secret and their product.
fn peaks(products: impl Products<Range>, secret_bound: i8) -> [i64; 3] {
    let (mut ntt, (mut a, mut s, mut product)) = (Ntt32(OnRanges(products)), Default::default());
    ntt.transform_stored::<Bits<13>>(Baseline, &largest_public(), &mut a);
    let Ok(()) = ntt.transform_secret(&SecretPoly([secret_bound; N]), &mut s);
    ntt.accumulate(&mut product, &a, &s);
    [&a, &s, &product].map(|words| words.0.iter().map(|word| word.magnitude()).max().unwrap())
}

/// A fault: the last reduction, and every other product, may be too large by P/2.
#[derive(Clone, Copy)]
struct Loose<X>(PhantomData<X>);

impl<X: Products<Range>> Products<Range> for Loose<X> {
    const SPLIT: bool = X::SPLIT;

    fn multiply(x: Range, by: Twiddle) -> Range {
        X::multiply(x, by).add_times(Range::up_to(P / 2), 1)
    }

    fn dot(a: [Range; 4], b: [Range; 4]) -> Range {
        X::dot(a, b)
    }
}

/// A fault: a split product by a twist is taken as the result, with no reduction after it.
#[derive(Clone, Copy)]
struct Unreduced;

impl Products<Range> for Unreduced {
    const SPLIT: bool = false;

    fn multiply(x: Range, by: Twiddle) -> Range {
        Halves::multiply(x, by)
    }

    fn dot(a: [Range; 4], b: [Range; 4]) -> Range {
        Halves::dot(a, b)
    }
}

#[test]
#[should_panic(expected = "the result is ambiguous")]
fn the_proof_fails_without_the_last_reduction_of_split_products() {
    prove_fast(Unreduced, 3, 4);
}

/// Every multiplier wraps, so overflow checks see nothing. Tests on numbers rest on this instead.
#[test]
#[cfg(debug_assertions)]
#[should_panic(expected = "assertion failed")]
fn a_debug_assertion_sees_a_number_overflow() {
    Halves::dot([i32::MAX >> 1; 4], [i32::MAX >> 1; 4]);
}

/// The ranges of a Barrett product and of a leaf's product hold what the numbers give.
fn check_ranges<X: Products<Range> + Products<i32>>(a: [i32; 4], b: [i32; 4], by: Twiddle) {
    let holds = |range: Range, number: i32| i64::from(number).abs() <= range.magnitude();
    assert!(holds(X::multiply(Range::input(a[0]), by), X::multiply(a[0], by)));
    assert!(holds(X::dot(a.map(Range::input), b.map(Range::input)), X::dot(a, b)));
}

macro_rules! proofs {
    ($($module:ident: $products:ident),*) => {$(
        mod $module {
            use super::*;

            #[test]
            fn no_set_overflows_and_the_stated_bounds_hold() {
                for set in SETS {
                    prove_fast($products, set.secret_bound, set.l);
                    prove_compact($products, set.secret_bound, set.l);
                    let peaks = peaks($products, set.secret_bound);
                    for (derived, tenths_of_p) in peaks.into_iter().zip([41, 61, 41]) {
                        assert!(10 * derived <= tenths_of_p * P, "{}: {peaks:?}", set.name);
                    }
                }
            }

            #[test]
            #[should_panic(expected = "the result is ambiguous")]
            fn the_proof_fails_for_too_wide_a_secret() {
                prove_fast($products, 5, 4);
            }

            #[test]
            #[should_panic(expected = "a 32-bit value overflows")]
            fn the_proof_fails_for_too_many_terms() {
                prove_fast($products, 1, 128);
            }

            #[test]
            #[should_panic(expected = "the result is ambiguous")]
            fn the_compact_proof_fails_for_loose_products() {
                prove_compact(Loose::<$products>(PhantomData), 5, 2);
            }

            proptest! {
                #![proptest_config(seeded(4096))]

                #[test]
                fn ranges_hold_the_numbers(
                    a in prop::array::uniform4(-(1 << 27)..1 << 27),
                    b in prop::array::uniform4(-(1 << 27)..1 << 27),
                    leaf in 0..64usize,
                ) {
                    check_ranges::<$products>(a, b, GAMMAS[leaf]);
                }
            }
        }
    )*};
}

proofs!(halves: Halves, long: Long);

proptest! {
    #![proptest_config(seeded(4096))]

    #[test]
    fn highs_gives_the_words_of_long(
        x in prop_oneof![any::<i32>(), Just(i32::MIN), Just(i32::MAX), Just(0)],
        a in prop::array::uniform4(-(1 << 29)..1 << 29),
        b in prop::array::uniform4(-(1 << 29)..1 << 29),
        leaf in 0..64usize,
    ) {
        for by in [Twiddle::ONE, GAMMAS[leaf]] {
            assert_eq!(Highs::multiply(x, by), Long::multiply(x, by));
        }
        assert_eq!(Highs::dot(a, b), Long::dot(a, b));
    }
}
