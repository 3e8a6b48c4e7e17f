//! The reference oracle for hardware test benches, behind the feature `oracle`. It needs `std`.
//!
//! Most of it serves the `saber` command and the C interface, and is not part of this crate's API.
//! What Rust code can rely on is [`Backend`]: any multiplier of the command's, by name.
//!
//! **It is for verification, not for protecting secrets.** The hardware models and the file readers
//! branch on their data.

#![expect(clippy::integer_division_remainder_used, reason = "sizes, and models of hardware")]
#![allow(clippy::missing_errors_doc, reason = "an `Error` is a message that gives its own cause")]
#![allow(clippy::must_use_candidate, clippy::return_self_not_must_use, reason = "not an API")]

mod backend;
mod bits;
#[doc(hidden)]
pub mod block;
#[doc(hidden)]
pub mod case;
#[doc(hidden)]
pub mod convert;
#[doc(hidden)]
pub mod diff;
#[doc(hidden)]
pub mod drbg;
#[doc(hidden)]
mod error;
#[doc(hidden)]
pub mod formats;
mod hashes;
#[doc(hidden)]
pub mod inputs;
#[doc(hidden)]
pub mod kat;
#[doc(hidden)]
pub mod models;
#[doc(hidden)]
pub mod operation;
#[doc(hidden)]
pub mod row;
#[doc(hidden)]
pub mod set;
#[doc(hidden)]
pub mod value;
#[doc(hidden)]
pub mod vectors;

pub use self::backend::Backend;
#[doc(hidden)]
pub use self::error::{Error, Result};
pub use self::models::Lift;

/// What every file here needs, with what `std`'s prelude has and `core`'s lacks.
mod prelude {
    pub(super) use std::borrow::ToOwned;
    pub(super) use std::boxed::Box;
    pub(super) use std::string::{String, ToString};
    pub(super) use std::vec::Vec;
    pub(super) use std::{format, vec};

    pub(super) use super::error::{Error, Result, fail};

    /// Bytes that may be secret.
    pub(super) type Buffer = zeroize::Zeroizing<Vec<u8>>;
}

/// The one of `choices` that is called `name`, in any letter case.
#[doc(hidden)]
pub fn named<T: Copy>(
    what: &str,
    name: &str,
    choices: impl IntoIterator<Item = T> + Clone,
    name_of: impl Fn(T) -> &'static str,
) -> Result<T> {
    use self::prelude::*;

    let found = choices.clone().into_iter().find(|&c| name_of(c).eq_ignore_ascii_case(name));
    found.ok_or_else(|| {
        let names: Vec<_> = choices.into_iter().map(|c| name_of(c).to_lowercase()).collect();
        Error::new(format_args!("no {what} is called `{name}`; there are: {}", names.join(", ")))
    })
}
