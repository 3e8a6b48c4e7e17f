//! Decides which engines are compiled. docs/targets.md describes the choice.

mod build {
    pub mod attributes;
    pub mod cortex_m;
    pub mod scalar32;
    pub mod settings;
}

use build::attributes::Attributes;
use build::cortex_m::{Core, Level};
use build::scalar32::{Multiplies, lacks_multiplier};
use build::settings::Settings;

const ENGINES: [&str; 13] = [
    "portable",
    "avx2",
    "avx2+avx512",
    "avx512",
    "neon",
    "neon+hybrid",
    "neon+sha3",
    "cortex-m-baseline",
    "cortex-m",
    "cortex-m-dsp",
    "scalar32-nomul",
    "scalar32",
    "scalar32-mulh",
];

/// The AArch64 systems that want no more of a function than the scalar Keccak's assembly gives: a
/// frame record, a landing pad and DWARF's unwind tables.
const PLAIN_SYSTEMS: [&str; 7] =
    ["android", "freebsd", "illumos", "linux", "netbsd", "none", "openbsd"];

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rerun-if-env-changed=RUST_TARGET_PATH");
    println!(r#"cargo::rustc-check-cfg=cfg(saber_engine, values("{}"))"#, ENGINES.join(r#"", ""#));
    println!("cargo::rustc-check-cfg=cfg(saber_taint)");

    let settings = &Settings::from_cargo();
    let asked = settings.cfg("saber_engine");
    // A misspelt name must not quietly leave the default engine in place.
    if let Some(name) = asked.filter(|name| !ENGINES.contains(name)) {
        println!("cargo::error=saber_engine is {name:?}, but must be one of {ENGINES:?}");
    }
    if settings.target.starts_with("thumb") && build::cortex_m::helium_flag(settings) == Some(true)
    {
        println!(
            "cargo::error=with Helium, the compiler leaves secrets in vector registers and beyond \
             the stack that is wiped: drop `-C target-cpu`, or add `-C target-feature=-mve`"
        );
    }
    // Most other engines have assembly, which Miri cannot run.
    let tuned = asked != Some("portable") && settings.cfg("miri").is_none();
    let is = |arch| tuned && settings.has("target_arch", arch);

    // Kernels and UEFI turn vectors off, and then those registers must not be touched.
    let avx2 = is("x86_64") && settings.has("target_feature", "sse2");
    let neon = is("aarch64") && allows_neon(settings);
    set("saber_avx2", avx2);
    set("saber_neon", neon);
    set("saber_vectors", avx2 || neon);
    set("saber_scalar_assembly", neon && allows_scalar_assembly(settings));

    let arm = if is("arm") { Attributes::of(settings) } else { None };
    let core = if is("arm") { Core::of(settings, arm.as_ref()) } else { None };
    let level = core.as_ref().and_then(|core| cortex_m_engine(settings, core));
    set("saber_cortex_m", level.is_some());
    set("saber_thumb2", level >= Some(Level::Thumb2));
    set("saber_dsp", level == Some(Level::Dsp));

    let may_be_scalar =
        tuned && core.is_none() && settings.has("target_pointer_width", "32") && !avx2;
    let multiplies = if may_be_scalar { scalar32_engine(settings, arm.as_ref()) } else { None };
    set("saber_scalar32", multiplies.is_some());
    set("saber_mulh", multiplies == Some(Multiplies::BothWords));
    set("saber_no_multiply", multiplies == Some(Multiplies::Never));
    if asked == Some("portable") && lacks_multiplier(settings) {
        warn("with no M extension, the portable engine takes a time that depends on the secrets");
    }

    // A core with no vectors has the scalar NTT, and frames that are small.
    set("saber_small_core", level.is_some() || multiplies.is_some());
    // Its engine hashes with a permutation of its own, one state at a time.
    set("saber_single_sponge", level >= Some(Level::Thumb2) || multiplies.is_some());

    // Without the optimiser, forced inlining gives each temporary a stack slot of its own.
    set("saber_unoptimized", settings.opt_level == "0");
    // Frames are smallest at this level, so there is the least stack to scrub.
    set("saber_opt_level_3", settings.opt_level == "3");
    // One unit test reads these, and the package leaves them out for their size.
    set("saber_kats", std::path::Path::new("kats").is_dir());
}

/// The assembly takes 64-bit pointers to little-endian lanes, and spares no register but x18.
fn allows_neon(settings: &Settings) -> bool {
    let suits = settings.has("target_feature", "neon")
        && settings.has("target_endian", "little")
        && settings.has("target_pointer_width", "64");
    let reservation = settings.added_features().find(|name| {
        (name.starts_with("reserve-") || name.starts_with("call-saved-")) && !name.ends_with("x18")
    });
    if let (true, Some(name)) = (suits, reservation) {
        warn(&format!("the NEON engine cannot obey `+{name}`, so this build is portable"));
    }
    suits && reservation.is_none()
}

/// It leaves its return address on the stack, unsigned.
fn allows_scalar_assembly(settings: &Settings) -> bool {
    PLAIN_SYSTEMS.iter().any(|os| settings.has("target_os", os))
        && !settings.values("branch-protection").any(|value| value.contains("pac-ret"))
        && !settings.has("sanitize", "shadow-call-stack")
}

/// `None` leaves the core with the portable engine.
fn cortex_m_engine(settings: &Settings, core: &Core) -> Option<Level> {
    let target = &settings.target;
    let asked = settings.cfg("saber_engine").and_then(Level::of_engine);
    if core.has_helium {
        warn(&format!(
            "{target} has Helium, so this build is portable, and leaves secrets in vector \
             registers: add `-C target-feature=-mve`"
        ));
        return None;
    }

    let Some(mut level) = asked.or(core.promises) else {
        warn(&format!(
            "cannot tell whether {target} is a Cortex-M, so this build is portable, and takes \
             several KB more stack: choose an engine with `--cfg saber_engine` (see docs/targets.md)"
        ));
        return None;
    };
    if level > core.allows {
        // For a custom target it is no error: the flag may be meant for another one.
        let is_known = Core::from_name(target).is_some_and(|named| level > named.allows);
        let kind = if is_known { "error" } else { "warning" };
        let lack = if level == Level::Dsp { "DSP extension" } else { "Thumb-2" };
        println!("cargo::{kind}=saber_engine asks too much: {target} has no {lack}");
        level = core.allows;
    }

    if let Some(obstacle) = core.obstacle(settings).filter(|_| level > Level::Baseline) {
        warn(&format!(
            "the assembly cannot serve {obstacle}, so this build gets the slower engine \
             `cortex-m-baseline` (see docs/targets.md)"
        ));
        return Some(Level::Baseline);
    }
    if !core.is_certain && asked.is_none() {
        warn(&format!(
            "cannot read the specification of {target}, and assumes that it neither reserves r9 \
             nor has Helium: set RUST_TARGET_PATH to its folder (see docs/targets.md)"
        ));
    }
    Some(level)
}

/// `None` leaves a 32-bit target with the portable engine.
fn scalar32_engine(settings: &Settings, arm: Option<&Attributes>) -> Option<Multiplies> {
    let asked = settings.cfg("saber_engine").and_then(Multiplies::of_engine);
    if asked.is_some_and(|asked| asked != Multiplies::Never) && lacks_multiplier(settings) {
        println!("cargo::error=saber_engine asks too much: {} has no M extension", settings.target);
    }
    asked.or(Multiplies::of_target(settings, arm))
}

fn warn(text: &str) {
    println!("cargo::warning={text}");
}

fn set(cfg: &str, enabled: bool) {
    println!("cargo::rustc-check-cfg=cfg({cfg})");
    if enabled {
        println!("cargo::rustc-cfg={cfg}");
    }
}
