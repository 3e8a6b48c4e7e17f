//! Decides which engines are compiled, from the target and from `--cfg saber_engine`.

use std::env;

const ENGINES: [&str; 4] = ["portable", "avx2", "neon", "cortex-m-dsp"];
const HELIUM_CPUS: [&str; 4] = ["cortex-m52", "cortex-m55", "cortex-m85", "star-mc3"];

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!(r#"cargo::rustc-check-cfg=cfg(saber_engine, values("{}"))"#, ENGINES.join(r#"", ""#));
    println!("cargo::rustc-check-cfg=cfg(saber_taint)");

    let forced = env::var("CARGO_CFG_SABER_ENGINE").ok();
    let forced = forced.as_deref();
    // A misspelt name must not quietly leave the default engine in place.
    if let Some(name) = forced.filter(|name| !ENGINES.contains(name)) {
        println!("cargo::error=saber_engine is {name:?}, but must be one of {ENGINES:?}");
    }
    let tuned = forced != Some("portable");

    // Kernels and UEFI turn vectors off, and then those registers must not be touched.
    let has = |arch: &str, feature: &str| {
        variable("CARGO_CFG_TARGET_ARCH") == arch
            && variable("CARGO_CFG_TARGET_FEATURE").split(',').any(|name| name == feature)
    };
    let avx2 = tuned && has("x86_64", "sse2");
    // The assembly takes 64-bit pointers to little-endian lanes, and Miri cannot run it.
    let neon = tuned
        && has("aarch64", "neon")
        && variable("CARGO_CFG_TARGET_ENDIAN") == "little"
        && variable("CARGO_CFG_TARGET_POINTER_WIDTH") == "64"
        && env::var_os("CARGO_CFG_MIRI").is_none();
    set("saber_avx2", avx2);
    set("saber_neon", neon);
    set("saber_vectors", avx2 || neon);

    // Stable Rust has no `cfg` for a Cortex-M's features, so the target's name must tell.
    let target = variable("TARGET");
    let core = target.split('-').next().filter(|_| tuned).unwrap_or_default();
    let thumb2 = matches!(core, "thumbv7m" | "thumbv7em" | "thumbv8m.main");
    let dsp = core == "thumbv7em" || (core == "thumbv8m.main" && forced == Some("cortex-m-dsp"));
    let cortex_m = thumb2 || matches!(core, "thumbv6m" | "thumbv8m.base");
    if cortex_m && !dsp && forced == Some("cortex-m-dsp") {
        println!(
            "cargo::error=saber_engine is \"cortex-m-dsp\", but {target} has no DSP extension"
        );
    }
    if target.starts_with("thumb") && has_helium(&variable("CARGO_ENCODED_RUSTFLAGS")) {
        println!(
            "cargo::error=with Helium, the compiler leaves secrets in vector registers and beyond \
             the stack that is wiped: drop `-C target-cpu`, or add `-C target-feature=-mve`"
        );
    }
    set("saber_cortex_m", cortex_m);
    set("saber_thumb2", thumb2);
    set("saber_dsp", dsp);
    set("saber_armv8m", core == "thumbv8m.main");

    // Without the optimiser, forced inlining gives each temporary a stack slot of its own.
    set("saber_unoptimized", variable("OPT_LEVEL") == "0");
    // Frames are smallest at this level, so there is the least stack to scrub.
    set("saber_opt_level_3", variable("OPT_LEVEL") == "3");
}

/// Whether these flags turn on the M-profile vector extension. Stable Rust has no `cfg` for it.
fn has_helium(flags: &str) -> bool {
    let flags = flags.replace('_', "-");
    let values =
        |option| flags.split('\x1f').filter_map(move |flag| Some(flag.split_once(option)?.1));
    let by_cpu = values("target-cpu=").next_back().is_some_and(|cpu| HELIUM_CPUS.contains(&cpu));
    let features = values("target-feature=").flat_map(|list| list.split(','));
    features.fold(by_cpu, |enabled, feature| match feature {
        "+mve" | "+mve.fp" => true,
        "-mve" => false,
        _ => enabled,
    })
}

fn variable(name: &str) -> String {
    env::var(name).unwrap_or_default()
}

fn set(cfg: &str, enabled: bool) {
    println!("cargo::rustc-check-cfg=cfg({cfg})");
    if enabled {
        println!("cargo::rustc-cfg={cfg}");
    }
}
