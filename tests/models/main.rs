//! The executable models of hardware multipliers.

#[path = "../suite/support/drbg.rs"]
mod drbg;
mod mac256;
mod schoolbook;
mod support;
