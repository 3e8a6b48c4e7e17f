//! Holds the names of the methods that the feature `getrandom` adds, while it is off.
//!
//! Any crate can turn on `kem`'s own `getrandom`, and `ek.encapsulate()` would then call the trait's
//! method, until some crate turned on ours and the same call took ours, which returns other types.
//! With these in the way, that call does not compile in the first place.

#![expect(private_bounds, reason = "nobody is to meet the bound")]

use crate::{DecapsulationKey, EncapsulationKey, ParameterSet, PreparedEncapsulationKey};

#[diagnostic::on_unimplemented(message = "this needs the feature `getrandom` of `saber-kem`")]
pub(crate) trait FeatureGetrandom {
    fn absent() -> !;
}

macro_rules! reserve {
    ($name:ident::$method:ident($($receiver:tt)*)) => {
        impl<P: ParameterSet> $name<P> {
            #[doc(hidden)]
            pub fn $method($($receiver)*) -> !
            where
                P: FeatureGetrandom,
            {
                P::absent()
            }
        }
    };
}

reserve!(DecapsulationKey::generate());
reserve!(EncapsulationKey::encapsulate(&self));
reserve!(PreparedEncapsulationKey::encapsulate(&self));
