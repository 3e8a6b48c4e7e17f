//! The ciphertext, which the PKE and the KEM share.

use crate::encoding::public_encoding;
use crate::params::ParameterSet;

/// A ciphertext: what the sender gives to the holder of the secret key. It is public.
///
/// ```
/// use saber_kem::{Ciphertext, ParameterSet, Saber};
///
/// let received = [0; Saber::CIPHERTEXT_SIZE];
/// let ct = Ciphertext::<Saber>::try_from(&received[..])?;
/// assert_eq!(ct.as_ref(), received);
/// # Ok::<(), saber_kem::ImportError>(())
/// ```
#[derive(Clone)]
pub struct Ciphertext<P: ParameterSet>(pub(crate) P::CiphertextBuffer);

public_encoding!(Ciphertext, CiphertextBuffer, ciphertext_size);
