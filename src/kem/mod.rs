//! Saber.KEM: the scheme, its keys and their encodings.

mod decapsulation_key;
mod encapsulation_key;
pub mod in_place;
pub(crate) mod layout;
mod methods;
mod prepared;
pub(crate) mod scheme;
mod seed;
mod shared_secret;

pub use self::decapsulation_key::{DecapsulationKey, DecapsulationKeyBytes};
pub use self::encapsulation_key::EncapsulationKey;
pub use self::prepared::{PreparedDecapsulationKey, PreparedEncapsulationKey};
pub use self::seed::Seed;
pub use self::shared_secret::SharedSecret;
