//! The executable models of hardware multipliers.

mod mac256;
mod support;
