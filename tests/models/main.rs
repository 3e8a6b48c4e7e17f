//! The executable models of hardware multipliers.

#[path = "../suite/support/drbg.rs"]
mod drbg;
mod limits;
mod mac256;
mod mdc_ntt;
mod schoolbook;
mod support;
mod unified_ntt;
