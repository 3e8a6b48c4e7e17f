//! Whole operations, by set and multiplier. They take fixed coins, so no RNG is timed.

#![allow(missing_docs, reason = "criterion's macros define public functions")]

use std::hint::black_box;
use std::time::Duration;

use criterion::{Criterion, criterion_group, criterion_main};
use saber_kem::mul::{Karatsuba, Multiplier, Ntt24, Schoolbook, ToomCook};
use saber_kem::{DecapsulationKey, FireSaber, LightSaber, ParameterSet, Saber, Seed};

const COINS: &[u8; 32] = &[2; 32];

fn seed() -> Seed {
    Seed::from(std::array::from_fn(|i| i as u8))
}

fn engine<P: ParameterSet>(c: &mut Criterion) {
    let seed = seed();
    let dk = DecapsulationKey::<P>::from_seed(&seed);
    let (ek, encoded) = (dk.encapsulation_key(), dk.to_bytes());
    let (prepared_dk, prepared_ek) = (dk.prepare(), ek.prepare());
    let (ct, _) = ek.encapsulate_deterministic(COINS);

    let mut group = c.benchmark_group(format!("{}/{}", P::NAME, saber_kem::engine_name()));
    let mut time = |name: &str, run: &dyn Fn()| {
        group.bench_function(name, |b| b.iter(run));
    };
    time("keygen", &|| _ = black_box(&DecapsulationKey::<P>::from_seed(&seed)));
    time("encaps", &|| _ = black_box(&ek.encapsulate_deterministic(COINS)));
    time("decaps", &|| _ = black_box(&dk.decapsulate(&ct)));
    time("import", &|| _ = black_box(&DecapsulationKey::<P>::try_from(encoded.as_ref())));
    time("prepare ek", &|| _ = black_box(&ek.prepare()));
    time("prepare dk", &|| _ = black_box(&dk.prepare()));
    time("prepared encaps", &|| _ = black_box(&prepared_ek.encapsulate_deterministic(COINS)));
    time("prepared decaps", &|| _ = black_box(&prepared_dk.decapsulate(&ct)));
}

fn named<P: ParameterSet>(c: &mut Criterion, name: &str, multiplier: &mut impl Multiplier) {
    let seed = seed();
    let dk = DecapsulationKey::<P>::from_seed(&seed);
    let ek = dk.encapsulation_key();
    let (ct, _) = ek.encapsulate_deterministic(COINS);

    let mut group = c.benchmark_group(format!("{}/{name}", P::NAME));
    group.bench_function("keygen", |b| {
        b.iter(|| DecapsulationKey::<P>::from_seed_with_multiplier(&seed, multiplier));
    });
    group.bench_function("encaps", |b| {
        b.iter(|| ek.encapsulate_deterministic_with_multiplier(COINS, multiplier));
    });
    group.bench_function("decaps", |b| b.iter(|| dk.decapsulate_with_multiplier(&ct, multiplier)));
}

fn set<P: ParameterSet>(c: &mut Criterion) {
    engine::<P>(c);
    named::<P>(c, "schoolbook", &mut Schoolbook::new());
    named::<P>(c, "karatsuba", &mut Karatsuba::new());
    named::<P>(c, "toom-cook", &mut ToomCook::new());
    named::<P>(c, "ntt24", &mut Ntt24::new());
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_secs(1));
    targets = set::<LightSaber>, set::<Saber>, set::<FireSaber>
}
criterion_main!(benches);
