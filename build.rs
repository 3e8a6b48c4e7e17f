//! Decides which engines are compiled, from the target and from `--cfg saber_engine`.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(saber_avx2, saber_unoptimized)");
    println!(r#"cargo::rustc-check-cfg=cfg(saber_engine, values("portable", "avx2"))"#);

    let forced = env::var("CARGO_CFG_SABER_ENGINE").ok();
    // A misspelt name must not quietly leave the default engine in place.
    if let Some(name) = forced.as_deref().filter(|name| !matches!(*name, "portable" | "avx2")) {
        println!(r#"cargo::error=saber_engine is "{name}", but must be "portable" or "avx2""#);
    }

    // Kernels and UEFI turn SSE off, and then vector registers must not be touched.
    let has_vector_registers = list("CARGO_CFG_TARGET_FEATURE").iter().any(|name| name == "sse2");
    let is_x86_64 = list("CARGO_CFG_TARGET_ARCH") == ["x86_64"];
    if is_x86_64 && has_vector_registers && forced.as_deref() != Some("portable") {
        println!("cargo::rustc-cfg=saber_avx2");
    }

    // Without the optimiser, forced inlining gives each temporary a stack slot of its own.
    if list("OPT_LEVEL") == ["0"] {
        println!("cargo::rustc-cfg=saber_unoptimized");
    }
}

fn list(variable: &str) -> Vec<String> {
    let value = env::var(variable).unwrap_or_default();
    value.split(',').map(String::from).collect()
}
