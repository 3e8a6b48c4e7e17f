//! The parameter sets, and the sizes that follow from them.

use core::fmt::Debug;
use core::hash::Hash;

use zeroize::Zeroize;

/// Coefficients in a polynomial.
pub(crate) const N: usize = 256;

/// εp: the bits of a rounded coefficient, in every set.
pub(crate) type Ep = Bits<10>;

/// One bit a coefficient: the width of a message.
pub(crate) type MessageWidth = Bits<1>;

/// A parameter set: [`LightSaber`], [`Saber`] or [`FireSaber`].
///
/// The trait is sealed. Use it to write code that serves every set.
///
/// ```
/// use saber_kem::{ParameterSet, Saber};
///
/// fn bytes_on_the_wire<P: ParameterSet>() -> usize {
///     P::ENCAPSULATION_KEY_SIZE + P::CIPHERTEXT_SIZE
/// }
/// assert_eq!(bytes_on_the_wire::<Saber>(), 992 + 1088);
/// ```
#[expect(private_bounds, reason = "a private supertrait seals the trait and hides its items")]
pub trait ParameterSet:
    Parameters + Copy + Debug + Default + Eq + Ord + Hash + Send + Sync + 'static
{
    /// The name that the specification gives the set.
    const NAME: &'static str;
    /// Bytes in an encoded encapsulation (public) key.
    const ENCAPSULATION_KEY_SIZE: usize;
    /// Bytes in an encoded decapsulation (secret) key.
    const DECAPSULATION_KEY_SIZE: usize;
    /// Bytes in a ciphertext.
    const CIPHERTEXT_SIZE: usize;

    /// `[u8; ENCAPSULATION_KEY_SIZE]`, for the [`in_place`](crate::in_place) operations.
    type EncapsulationKeyBuffer: Bytes + AsRef<[u8]> + AsMut<[u8]>;
    /// `[u8; DECAPSULATION_KEY_SIZE]`, likewise.
    type DecapsulationKeyBuffer: Bytes + AsRef<[u8]> + AsMut<[u8]>;
    /// `[u8; CIPHERTEXT_SIZE]`, likewise.
    type CiphertextBuffer: Bytes + AsRef<[u8]> + AsMut<[u8]>;
}

/// The private half of [`ParameterSet`].
pub(crate) trait Parameters {
    /// l: the polynomials in a vector.
    const L: usize;
    /// εq: the bits of a coefficient before rounding.
    type Eq: Width;
    /// εT: the bits of a coefficient of `c_m`.
    type Et: Width;
    /// μ: the random bits behind a secret coefficient.
    type Mu: Width;

    /// The largest magnitude of a secret coefficient.
    const SECRET_BOUND: i8 = (Self::Mu::BITS >> 1) as i8;
    /// The constant that turns truncation into rounding.
    const H1: u16 = 1 << (Self::Eq::BITS - Ep::BITS - 1);
    /// The constant that centres the noise in decryption.
    const H2: u16 = (1 << (Ep::BITS - 2)) - (1 << (Ep::BITS - 1 - Self::Et::BITS)) + Self::H1;

    /// `[T; l]`, for an operation's working values.
    type Vector<T: Default + Zeroize>: AsRef<[T]> + AsMut<[T]> + Default + Zeroize;
    /// `[T; l]`, for the values that a prepared key stores.
    type Stored<T: Plain>: AsRef<[T]> + AsMut<[T]> + Plain;

    /// `pack_εq(s)`
    type PkeSecretKey: Bytes;
    /// The output of the XOF that A is unpacked from.
    type PackedMatrix: Bytes;
}

macro_rules! parameter_sets {
    ($(
        $(#[$doc:meta])*
        $name:ident { l: $l:literal, mu: $mu:literal, et: $et:literal, eq: $eq:literal }
    )*) => {
        $(
            $(#[$doc])*
            ///
            /// ```
            #[doc = concat!("use saber_kem::{DecapsulationKey, ", stringify!($name), "};")]
            ///
            #[doc = concat!("type Key = DecapsulationKey<", stringify!($name), ">;")]
            /// let dk = Key::try_generate_from_rng(&mut getrandom::SysRng)?;
            /// # Ok::<(), getrandom::Error>(())
            /// ```
            #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
            pub struct $name;

            impl ParameterSet for $name {
                const NAME: &'static str = stringify!($name);
                const ENCAPSULATION_KEY_SIZE: usize = 32 * $l * Ep::BITS + 32;
                const DECAPSULATION_KEY_SIZE: usize =
                    32 * $l * $eq + Self::ENCAPSULATION_KEY_SIZE + 64;
                const CIPHERTEXT_SIZE: usize = 32 * $l * Ep::BITS + 32 * $et;

                type EncapsulationKeyBuffer = [u8; Self::ENCAPSULATION_KEY_SIZE];
                type DecapsulationKeyBuffer = [u8; Self::DECAPSULATION_KEY_SIZE];
                type CiphertextBuffer = [u8; Self::CIPHERTEXT_SIZE];
            }

            impl Parameters for $name {
                const L: usize = $l;
                type Eq = Bits<$eq>;
                type Et = Bits<$et>;
                type Mu = Bits<$mu>;

                type Vector<T: Default + Zeroize> = [T; $l];
                type Stored<T: Plain> = [T; $l];

                type PkeSecretKey = [u8; 32 * $l * $eq];
                type PackedMatrix = [u8; 32 * $l * $l * $eq];
            }
        )*

        /// Every set, for what must be told or checked across all of them.
        pub(crate) const SETS: &[Summary] = &[$(Summary::of::<$name>()),*];
    };
}

parameter_sets! {
    /// The smallest and fastest set. It aims at NIST level 1, the strength of AES-128.
    LightSaber { l: 2, mu: 10, et: 3, eq: 13 }
    /// The set to choose if in doubt. It aims at NIST level 3, the strength of AES-192.
    Saber { l: 3, mu: 8, et: 4, eq: 13 }
    /// The strongest set. It aims at NIST level 5, the strength of AES-256.
    FireSaber { l: 4, mu: 6, et: 6, eq: 13 }
}

/// A parameter set as a value.
pub(crate) struct Summary {
    pub(crate) name: &'static str,
    pub(crate) l: usize,
    pub(crate) secret_bound: i8,
    pub(crate) public_key_size: usize,
    pub(crate) pke_secret_key_size: usize,
    pub(crate) kem_secret_key_size: usize,
    pub(crate) ciphertext_size: usize,
}

impl Summary {
    const fn of<P: ParameterSet>() -> Self {
        Self {
            name: P::NAME,
            l: P::L,
            secret_bound: P::SECRET_BOUND,
            public_key_size: size_of::<P::EncapsulationKeyBuffer>(),
            pke_secret_key_size: size_of::<P::PkeSecretKey>(),
            kem_secret_key_size: size_of::<P::DecapsulationKeyBuffer>(),
            ciphertext_size: size_of::<P::CiphertextBuffer>(),
        }
    }
}

/// The bits that a coefficient takes when packed. A type, so that it can size buffers.
pub(crate) trait Width {
    const BITS: usize;
    const MASK: u16 = (1 << Self::BITS) - 1;

    /// One packed polynomial: `32 · BITS` bytes.
    type Packed: Bytes;

    /// Splits `bytes` into packed polynomials, and what is left over.
    fn split(bytes: &[u8]) -> (&[Self::Packed], &[u8]);
    fn split_mut(bytes: &mut [u8]) -> (&mut [Self::Packed], &mut [u8]);
}

pub(crate) struct Bits<const BITS: usize>;

macro_rules! widths {
    ($($bits:literal)*) => {$(
        impl Width for Bits<$bits> {
            const BITS: usize = $bits;
            type Packed = [u8; 32 * $bits];

            #[inline]
            fn split(bytes: &[u8]) -> (&[Self::Packed], &[u8]) {
                bytes.as_chunks()
            }

            #[inline]
            fn split_mut(bytes: &mut [u8]) -> (&mut [Self::Packed], &mut [u8]) {
                bytes.as_chunks_mut()
            }
        }
    )*};
}

widths!(1 3 4 6 8 10 12 13);

/// Plain data with an all-zero value. `Default` stops at arrays of 32.
pub(crate) trait Plain: Copy + Send + Sync + 'static {
    const ZERO: Self;
}

macro_rules! plain_integers {
    ($($integer:ty)*) => {$(
        impl Plain for $integer {
            const ZERO: Self = 0;
        }
    )*};
}

plain_integers!(u8 i8 u16 i16 u32 i32 u64);

impl<T: Plain, const LEN: usize> Plain for [T; LEN] {
    const ZERO: Self = [T::ZERO; LEN];
}

/// `[u8; LEN]`, for a length that generic code cannot spell.
pub(crate) trait Bytes: Plain + AsRef<[u8]> + AsMut<[u8]> {
    /// Takes one of these off the front of `bytes`, if they are long enough.
    fn take<'a>(bytes: &mut &'a [u8]) -> Option<&'a Self>;
    fn take_mut<'a>(bytes: &mut &'a mut [u8]) -> Option<&'a mut Self>;
}

impl<const LEN: usize> Bytes for [u8; LEN] {
    #[inline(always)]
    fn take<'a>(bytes: &mut &'a [u8]) -> Option<&'a Self> {
        bytes.split_off(..LEN)?.first_chunk()
    }

    #[inline(always)]
    fn take_mut<'a>(bytes: &mut &'a mut [u8]) -> Option<&'a mut Self> {
        bytes.split_off_mut(..LEN)?.first_chunk_mut()
    }
}
