//! The kernels of each engine that this CPU can run, and the steps of each multiplier.
//!
//! The kernels are private, and stay so: this compiles the library's lower layers into itself.

#![allow(missing_docs, reason = "criterion's macros define public functions")]

#[path = "../src"]
#[allow(unused, unfulfilled_lint_expectations, reason = "only part of the library is timed")]
mod library {
    pub mod arch;
    pub mod hash;
    pub mod mul;
    pub mod params;
    pub mod ring;
    pub mod testing;
    pub mod wipe;
}

use std::hint::black_box;
use std::time::Duration;

use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, Criterion, criterion_group, criterion_main};

use self::arch::{Baseline, Engine};
use self::hash::{Hashes, Idle, Xof};
use self::library::{arch, hash, mul, params, ring, testing, wipe};
use self::mul::arithmetic::{Preparable, replay};
use self::mul::{Bounds, Karatsuba, Ntt24, Poly, Schoolbook, SecretPoly, ToomCook};
use self::params::{Bits, Saber};

fn time(group: &mut BenchmarkGroup<WallTime>, name: &str, mut run: impl FnMut()) {
    group.bench_function(name, |b| b.iter(&mut run));
}

// Nothing here depends on the data, so zeros will do.
fn multiplier<M: Preparable>(group: &mut BenchmarkGroup<WallTime>, kernels: impl Engine, mut m: M) {
    let (mut poly, s) = (Poly::default(), SecretPoly::default());
    let (mut public, mut secret) = Default::default();
    _ = m.begin(Bounds::of::<Saber>());
    time(group, "unpack and transform public", || {
        let packed = &mut replay(black_box(&[0; 416]));
        _ = m.transform_packed::<Bits<13>>(kernels, packed, black_box(&mut public));
    });
    time(group, "transform secret", || {
        _ = m.transform_secret(black_box(&s), black_box(&mut secret));
    });
    time(group, "sum of 3 products", || {
        let mut sum = M::Accumulator::default();
        for _ in 0..3 {
            _ = m.accumulate(&mut sum, black_box(&public), black_box(&secret));
        }
        _ = m.finish(&mut sum, black_box(&mut poly));
    });
}

fn engine(c: &mut Criterion, engine: impl Engine) {
    let group = &mut c.benchmark_group(engine.name());
    multiplier(group, engine, engine.multiplier());

    let (mut poly, mut s, mut packed) = (Poly::default(), SecretPoly::default(), [0; 320]);
    time(group, "unpack 13", || {
        engine.unpack::<Bits<13>>(black_box(&[0; 416]), black_box(&mut poly));
    });
    time(group, "pack 10", || engine.pack::<Bits<10>>(black_box(&poly), black_box(&mut packed)));
    time(group, "sample 8", || engine.sample::<Bits<8>>(black_box(&[0; 256]), black_box(&mut s)));
    time(group, "compare 10", || {
        black_box(engine.difference::<Bits<10>>(black_box(&packed), black_box(&[0; 320])));
    });

    // Nine permutations; then nine of each of two sponges.
    let (hashes, message, mut digest, mut stream) =
        (engine.hashes(), [0; 1088], [0; 32], [0; 9 * 168]);
    time(group, "F", || hashes.f(black_box(&message), black_box(&mut digest), &mut Idle));
    time(group, "F beside XOF", || {
        let mut xof = hashes.xof_ahead(&[0; 32], stream.len());
        hashes.f(black_box(&message), black_box(&mut digest), &mut xof);
        xof.read(black_box(&mut stream), &mut Idle);
    });
}

fn kernels(c: &mut Criterion) {
    testing::for_each_engine!(|available| engine(c, available));
    multiplier(&mut c.benchmark_group("schoolbook"), Baseline, Schoolbook::new());
    multiplier(&mut c.benchmark_group("karatsuba"), Baseline, Karatsuba::new());
    multiplier(&mut c.benchmark_group("toom-cook"), Baseline, ToomCook::new());
    multiplier(&mut c.benchmark_group("ntt24"), Baseline, Ntt24::new());
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_millis(500));
    targets = kernels
}
criterion_main!(benches);
