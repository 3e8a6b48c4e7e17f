//! Public keys and ciphertexts in `serde`: hex in a format for people, and bytes in any other.

use core::fmt;

use serdect::serde::de::value::StrDeserializer;
use serdect::serde::de::{Error, Visitor};
use serdect::serde::{Deserialize, Deserializer, Serialize, Serializer};
use serdect::slice::{deserialize_hex_or_bin, serialize_hex_lower_or_bin};

use crate::pke::EncryptionKey;
use crate::{Ciphertext, EncapsulationKey, FireSaber, ParameterSet};

/// Room for any public value of any set, so that the import sees one of the wrong kind, and can
/// name it. It also refuses short hex, which `serdect`'s reader for arrays lets through.
const LONGEST: usize = FireSaber::CIPHERTEXT_SIZE;

/// Reads hex into a buffer. By itself, `serdect` says of too many digits that their number is odd.
struct Hex<'a>(&'a mut [u8; LONGEST]);

impl<'a> Visitor<'_> for Hex<'a> {
    type Value = &'a [u8];

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a string of at most {} hex digits", 2 * LONGEST)
    }

    fn visit_str<E: Error>(self, digits: &str) -> Result<&'a [u8], E> {
        if digits.len() > 2 * LONGEST {
            return Err(E::invalid_length(digits.len(), &self));
        }
        deserialize_hex_or_bin(self.0, StrDeserializer::new(digits))
    }
}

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
                let bytes = if deserializer.is_human_readable() {
                    deserializer.deserialize_str(Hex(&mut buffer))?
                } else {
                    deserialize_hex_or_bin(&mut buffer, deserializer)?
                };
                Self::try_from(bytes).map_err(D::Error::custom)
            }
        }
    )*};
}

public_values!(EncapsulationKey EncryptionKey Ciphertext);
