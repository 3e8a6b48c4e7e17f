//! The traits that all public encodings share, and those that all secrets share.

use core::fmt;

/// The `Debug` form of a public value: `Name<Set>(hex)`.
pub(crate) fn write_public(
    f: &mut fmt::Formatter<'_>,
    name: &str,
    set: &str,
    bytes: &[u8],
) -> fmt::Result {
    write!(f, "{name}<{set}>(")?;
    bytes.iter().try_for_each(|byte| write!(f, "{byte:02x}"))?;
    f.write_str(")")
}

/// For `struct $name<P>(P::$bytes)`: a public value, for which any bytes of the right length will
/// do. `$size` is its field of `Summary`.
macro_rules! public_encoding {
    ($name:ident, $bytes:ident, $size:ident) => {
        impl<P: ParameterSet> AsRef<[u8]> for $name<P> {
            fn as_ref(&self) -> &[u8] {
                self.0.as_ref()
            }
        }

        /// Any bytes of the right length are valid.
        impl<P: ParameterSet> TryFrom<&[u8]> for $name<P> {
            type Error = $crate::ImportError;

            fn try_from(bytes: &[u8]) -> Result<Self, Self::Error> {
                $crate::error::exact::<P::$bytes>(bytes, &P::KIN, |set| set.$size)
                    .map(|bytes| Self(*bytes))
            }
        }

        impl<P: ParameterSet> PartialEq for $name<P> {
            fn eq(&self, other: &Self) -> bool {
                self.as_ref() == other.as_ref()
            }
        }

        impl<P: ParameterSet> Eq for $name<P> {}

        impl<P: ParameterSet> core::hash::Hash for $name<P> {
            fn hash<H: core::hash::Hasher>(&self, state: &mut H) {
                self.as_ref().hash(state);
            }
        }

        impl<P: ParameterSet> core::fmt::Debug for $name<P> {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                $crate::encoding::write_public(f, stringify!($name), P::NAME, self.as_ref())
            }
        }
    };
}

/// For a secret whose fields wipe themselves: it prints as redacted, and compares in constant time
/// by the byte slices `$parts`.
macro_rules! secret {
    ($name:ident $(<$p:ident>)?, |$value:ident| $parts:expr) => {
        impl$(<$p: ParameterSet>)? subtle::ConstantTimeEq for $name$(<$p>)? {
            fn ct_eq(&self, other: &Self) -> subtle::Choice {
                let [ours, theirs] = [self, other].map(|$value| $parts);
                let parts = ours.into_iter().zip(theirs);
                parts.fold(1.into(), |equal, (a, b): (&[u8], &[u8])| equal & a.ct_eq(b))
            }
        }

        /// Takes constant time.
        impl$(<$p: ParameterSet>)? PartialEq for $name$(<$p>)? {
            fn eq(&self, other: &Self) -> bool {
                subtle::ConstantTimeEq::ct_eq(self, other).into()
            }
        }

        impl$(<$p: ParameterSet>)? Eq for $name$(<$p>)? {}

        impl$(<$p: ParameterSet>)? zeroize::ZeroizeOnDrop for $name$(<$p>)? {}

        impl$(<$p: ParameterSet>)? core::fmt::Debug for $name$(<$p>)? {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.write_str(stringify!($name))?;
                $(write!(f, "<{}>", $p::NAME)?;)?
                f.write_str("(<redacted>)")
            }
        }
    };
}

pub(crate) use {public_encoding, secret};
