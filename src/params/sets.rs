//! The twelve sets: three sizes, with binomial or uniform secrets, on Keccak or on SHA-2 and AES.

use zeroize::Zeroize;

use super::{Bits, Ep, ParameterSet, Parameters, Plain, Summary, Width};

/// Defines the three sizes of one variant, and `$list`, which summarises them.
macro_rules! variant {
    (
        $list:ident {
            eq: $eq:literal, uniform: $uniform:literal, nineties: $nineties:literal, cousins: $cousins:ident
        }
        $(
            $(#[$doc:meta])*
            $set:ident $name:literal { l: $l:literal, mu: $mu:literal, et: $et:literal, twin: $twin:literal }
        )*
    ) => {
        const $list: &[Summary; 3] = &[$(Summary::of::<$set>()),*];
        $(
            $(#[$doc])*
            ///
            /// ```
            #[doc = concat!("use saber_kem::{", stringify!($set), ", ParameterSet};")]
            ///
            #[doc = concat!("type Key = saber_kem::DecapsulationKey<", stringify!($set), ">;")]
            #[doc = concat!("assert_eq!(", stringify!($set), "::NAME, \"", $name, "\");")]
            /// ```
            #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
            pub struct $set;

            impl ParameterSet for $set {
                const NAME: &'static str = $name;
                const ENCAPSULATION_KEY_SIZE: usize = 32 * $l * Ep::BITS + 32;
                const DECAPSULATION_KEY_SIZE: usize =
                    32 * $l * $eq + Self::ENCAPSULATION_KEY_SIZE + 64;
                const CIPHERTEXT_SIZE: usize = 32 * $l * Ep::BITS + 32 * $et;

                type EncapsulationKeyBuffer = [u8; Self::ENCAPSULATION_KEY_SIZE];
                type DecapsulationKeyBuffer = [u8; Self::DECAPSULATION_KEY_SIZE];
                type CiphertextBuffer = [u8; Self::CIPHERTEXT_SIZE];
            }

            impl Parameters for $set {
                const L: usize = $l;
                type Eq = Bits<$eq>;
                type Et = Bits<$et>;
                type Mu = Bits<$mu>;

                const UNIFORM: bool = $uniform;
                const NINETIES: bool = $nineties;
                #[cfg(feature = "90s")]
                const TWIN: &'static str = $twin;
                const KIN: &'static [Summary] = const { &[*$list, *$cousins] }.as_flattened();

                type Vector<T: Default + Zeroize> = [T; $l];
                type Stored<T: Plain> = [T; $l];
                type IfNineties<T> = [T; $nineties as usize];

                type PkeSecretKey = [u8; 32 * $l * $eq];
                type PackedMatrix = [u8; 32 * $l * $l * $eq];
            }
        )*
    };
}

variant! {
    STANDARD { eq: 13, uniform: false, nineties: false, cousins: UNIFORM }
    /// The smallest and fastest set. It aims at NIST level 1, the strength of AES-128.
    LightSaber "LightSaber" { l: 2, mu: 10, et: 3, twin: "LightSaber-90s" }
    /// The set to choose if in doubt. It aims at NIST level 3, the strength of AES-192.
    Saber "Saber" { l: 3, mu: 8, et: 4, twin: "Saber-90s" }
    /// The strongest set. It aims at NIST level 5, the strength of AES-256.
    FireSaber "FireSaber" { l: 4, mu: 6, et: 6, twin: "FireSaber-90s" }
}

variant! {
    UNIFORM { eq: 12, uniform: true, nineties: false, cousins: STANDARD }
    /// [`LightSaber`] with uniform secrets and q = 2^12.
    ULightSaber "uLightSaber" { l: 2, mu: 2, et: 3, twin: "uLightSaber-90s" }
    /// [`Saber`] with uniform secrets and q = 2^12.
    USaber "uSaber" { l: 3, mu: 2, et: 4, twin: "uSaber-90s" }
    /// [`FireSaber`] with uniform secrets and q = 2^12.
    UFireSaber "uFireSaber" { l: 4, mu: 2, et: 6, twin: "uFireSaber-90s" }
}

#[cfg(feature = "90s")]
variant! {
    NINETIES { eq: 13, uniform: false, nineties: true, cousins: UNIFORM_NINETIES }
    /// [`LightSaber`] on SHA-2 and AES.
    LightSaber90s "LightSaber-90s" { l: 2, mu: 10, et: 3, twin: "LightSaber" }
    /// [`Saber`] on SHA-2 and AES.
    Saber90s "Saber-90s" { l: 3, mu: 8, et: 4, twin: "Saber" }
    /// [`FireSaber`] on SHA-2 and AES.
    FireSaber90s "FireSaber-90s" { l: 4, mu: 6, et: 6, twin: "FireSaber" }
}

#[cfg(feature = "90s")]
variant! {
    UNIFORM_NINETIES { eq: 12, uniform: true, nineties: true, cousins: NINETIES }
    /// [`ULightSaber`] on SHA-2 and AES.
    ULightSaber90s "uLightSaber-90s" { l: 2, mu: 2, et: 3, twin: "uLightSaber" }
    /// [`USaber`] on SHA-2 and AES.
    USaber90s "uSaber-90s" { l: 3, mu: 2, et: 4, twin: "uSaber" }
    /// [`UFireSaber`] on SHA-2 and AES.
    UFireSaber90s "uFireSaber-90s" { l: 4, mu: 2, et: 6, twin: "uFireSaber" }
}

/// The sets whose arithmetic differs, for the proofs of bounds. A 90s set has that of its twin.
pub(crate) const SETS: &[Summary] = Saber::KIN;
