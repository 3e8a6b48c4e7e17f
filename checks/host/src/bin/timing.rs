//! Times the decapsulation of valid and of altered ciphertexts, and compares the two with Welch's
//! t-test, in the manner of dudect. It needs a quiet machine, so CI does not judge it.

use std::hint::black_box;
use std::process::ExitCode;
use std::time::Instant;

use host::{altered, argument};
use saber_kem::{
    Ciphertext, DecapsulationKey, FireSaber, LightSaber, ParameterSet, Saber, SharedSecret,
};

/// The usual threshold of leakage assessment.
const THRESHOLD: f64 = 4.5;
/// Interrupts make a long tail, so only these shares of the fastest samples are compared.
const PERCENTILES: [usize; 3] = [50, 90, 99];
/// Ciphertexts that are made ahead, so that making them does not disturb the timing.
const BATCH: usize = 1000;

fn main() -> ExitCode {
    let batches = argument("the number of samples for each test").div_ceil(BATCH);
    println!("engine: {}", saber_kem::engine_name());
    let passed =
        [one_set::<LightSaber>, one_set::<Saber>, one_set::<FireSaber>].map(|f| f(batches));
    if passed == [true; 3] { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn one_set<P: ParameterSet>(batches: usize) -> bool {
    let dk = DecapsulationKey::<P>::generate();
    let prepared = dk.prepare();
    let test = |name, decapsulate: &dyn Fn(&Case<P>) -> SharedSecret| {
        let t = largest_t(samples(&dk, batches, decapsulate));
        let verdict = if t < THRESHOLD { "no difference found" } else { "the times differ" };
        println!("{} {name}: |t| = {t:.1}, {verdict}", P::NAME);
        t
    };

    let plain = test("plain", &|case| dk.decapsulate(&case.arrived));
    let fast = test("prepared", &|case| prepared.decapsulate(&case.arrived));
    // The fault of comparing with the re-encryption only as far as the first difference.
    let control = test("control", &|case| {
        let mut pairs = case.arrived.as_ref().iter().zip(case.sent.as_ref());
        black_box(pairs.all(|(a, b)| black_box(a) == b));
        prepared.decapsulate(&case.arrived)
    });
    if control < THRESHOLD {
        println!("{}: the control was missed, so take more samples", P::NAME);
    }
    plain < THRESHOLD && fast < THRESHOLD && control >= THRESHOLD
}

struct Case<P: ParameterSet> {
    sent: Ciphertext<P>,
    arrived: Ciphertext<P>,
}

/// Nanoseconds, and whether the ciphertext was valid. The two kinds come in a random order.
fn samples<P: ParameterSet>(
    dk: &DecapsulationKey<P>,
    batches: usize,
    decapsulate: &dyn Fn(&Case<P>) -> SharedSecret,
) -> Vec<(f64, bool)> {
    let ek = dk.encapsulation_key().prepare();
    let case = |_| {
        let (sent, random) = (ek.encapsulate().0, getrandom::u32().unwrap() as usize);
        let both = [sent.clone(), altered(&sent, (random >> 1) % P::CIPHERTEXT_SIZE)];
        Case { sent, arrived: both[random & 1].clone() }
    };
    let mut samples = Vec::with_capacity(batches * BATCH);
    for _ in 0..batches {
        let cases: Vec<_> = (0..BATCH).map(case).collect();
        let times: Vec<_> =
            cases.iter().map(|case| time(|| decapsulate(black_box(case)))).collect();
        samples.extend(times.into_iter().zip(cases.iter().map(|case| case.sent == case.arrived)));
    }
    samples
}

fn time<T>(operation: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    black_box(operation());
    start.elapsed().as_secs_f64() * 1e9
}

fn largest_t(mut samples: Vec<(f64, bool)>) -> f64 {
    samples.sort_by(|a, b| a.0.total_cmp(&b.0));
    let t = PERCENTILES.map(|percent| welch(&samples[..samples.len() * percent / 100]).abs());
    // A share that holds only one kind has no statistic, and is as different as can be.
    t.into_iter().map(|t| if t.is_nan() { f64::INFINITY } else { t }).fold(0.0, f64::max)
}

fn welch(samples: &[(f64, bool)]) -> f64 {
    let [(mean_a, error_a), (mean_b, error_b)] = [true, false].map(|kind| {
        let times = samples.iter().filter(|sample| sample.1 == kind).map(|sample| sample.0);
        let count: f64 = times.clone().map(|_| 1.0).sum();
        let mean = times.clone().sum::<f64>() / count;
        let variance = times.map(|time| (time - mean).powi(2)).sum::<f64>() / (count - 1.0);
        (mean, variance / count)
    });
    (mean_a - mean_b) / (error_a + error_b).sqrt()
}
