//! Public keys and ciphertexts in `serde`: hex in a format for people, and bytes in any other.

use serdect::serde::de::Error;
use serdect::serde::{Deserialize, Deserializer, Serialize, Serializer};
use serdect::slice::{deserialize_hex_or_bin, serialize_hex_lower_or_bin};

use crate::pke::EncryptionKey;
use crate::{Ciphertext, EncapsulationKey, FireSaber, ParameterSet};

/// Room for any public value of any set, so that the import sees one of the wrong kind, and can
/// name it. It also refuses short hex, which `serdect`'s reader for arrays lets through.
const LONGEST: usize = FireSaber::CIPHERTEXT_SIZE;

macro_rules! public_values {
    ($($name:ident)*) => {$(
        /// Lower-case hex in a human-readable format, and a byte string in a binary one.
        impl<P: ParameterSet> Serialize for $name<P> {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serialize_hex_lower_or_bin(self, serializer)
            }
        }

        /// Checks what `TryFrom<&[u8]>` checks. Hex may be in either case.
        impl<'de, P: ParameterSet> Deserialize<'de> for $name<P> {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let mut buffer = [0; LONGEST];
                let bytes = deserialize_hex_or_bin(&mut buffer, deserializer)?;
                Self::try_from(bytes).map_err(D::Error::custom)
            }
        }
    )*};
}

public_values!(EncapsulationKey EncryptionKey Ciphertext);
