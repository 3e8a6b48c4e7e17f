//! The PKE's secret key.

use rand_core::TryCryptoRng;

use super::ciphertext::Ciphertext;
use super::context::{Context, with_context};
use super::operands::PackedSecret;
use super::{EncryptionKey, Message, frames, scheme};
use crate::arch::{Engine, with_engine};
use crate::coins::draw;
use crate::encoding::secret;
use crate::error::{ImportError, exact};
use crate::hash::Idle;
use crate::mul::Multiplier;
use crate::mul::arithmetic::Arithmetic;
use crate::params::{ParameterSet, Plain};
use crate::wipe::{Wiped, scrubbed};

/// The PKE's secret key. Read the [warnings](crate::pke) first.
///
/// It is wiped on drop, prints as redacted and compares in constant time.
///
/// ```
/// # use saber_kem::{Saber, pke::DecryptionKey};
/// let (sk, _) = DecryptionKey::<Saber>::try_generate_from_rng(&mut getrandom::SysRng)?;
/// assert_eq!(DecryptionKey::try_from(sk.as_bytes())?, sk);
/// # Ok::<(), Box<dyn core::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct DecryptionKey<P: ParameterSet>(Wiped<P::PkeSecretKey>);

secret!(DecryptionKey<P>, |key| [key.as_bytes()]);

impl<P: ParameterSet> DecryptionKey<P> {
    /// Generates a pair of keys, with two 32-byte draws from `rng`.
    ///
    /// ```
    /// # use saber_kem::{Saber, pke::DecryptionKey};
    /// let (sk, pk) = DecryptionKey::<Saber>::try_generate_from_rng(&mut getrandom::SysRng)?;
    /// # Ok::<(), getrandom::Error>(())
    /// ```
    ///
    /// # Errors
    /// If `rng` fails.
    pub fn try_generate_from_rng<R: TryCryptoRng + ?Sized>(
        rng: &mut R,
    ) -> Result<(Self, EncryptionKey<P>), R::Error> {
        scrubbed::<frames::Keygen<P>, _>(|| {
            let [a, r] = &*draw(rng)?;
            Ok(with_context!(P, |cx| Self::keygen(cx, a, r)))
        })
    }

    /// Derives a pair of keys: the matrix from `a`, and the secret from `r`. Both must be random,
    /// and `r` as secret as the key.
    ///
    /// ```
    /// # use saber_kem::{Saber, pke::DecryptionKey};
    /// let (a, r) = ([1; 32], [2; 32]); // for a test only
    /// let keys = DecryptionKey::<Saber>::generate_deterministic(&a, &r);
    /// assert_eq!(keys, DecryptionKey::generate_deterministic(&a, &r));
    /// ```
    #[must_use]
    pub fn generate_deterministic(a: &[u8; 32], r: &[u8; 32]) -> (Self, EncryptionKey<P>) {
        scrubbed::<frames::Keygen<P>, _>(|| with_context!(P, |cx| Self::keygen(cx, a, r)))
    }

    /// [`generate_deterministic`](Self::generate_deterministic), on `multiplier`.
    ///
    /// ```
    /// # use saber_kem::{Saber, mul::ToomCook, pke::DecryptionKey};
    /// # let (a, r) = ([1; 32], [2; 32]);
    /// let Ok(keys) = DecryptionKey::generate_deterministic_with_multiplier(&a, &r, &mut ToomCook::new());
    /// assert_eq!(keys, DecryptionKey::<Saber>::generate_deterministic(&a, &r));
    /// ```
    ///
    /// # Errors
    /// If `multiplier` fails.
    pub fn generate_deterministic_with_multiplier<M: Multiplier>(
        a: &[u8; 32],
        r: &[u8; 32],
        multiplier: &mut M,
    ) -> Result<(Self, EncryptionKey<P>), M::Error> {
        scrubbed::<frames::Plugged<frames::Keygen<P, M>>, _>(|| {
            with_context!(P, multiplier, |cx| Self::keygen(cx, a, r))
        })
    }

    /// Decrypts `ct`. Every ciphertext decrypts to something: nothing here detects a change.
    ///
    /// ```
    /// # use saber_kem::{Saber, pke::{DecryptionKey, Message}};
    /// # let (sk, pk) = DecryptionKey::<Saber>::generate_deterministic(&[1; 32], &[2; 32]);
    /// # let ct = pk.encrypt_deterministic(&Message::from([7; 32]), &[3; 32]);
    /// assert_eq!(sk.decrypt(&ct).as_ref(), [7; 32]);
    /// ```
    #[must_use]
    pub fn decrypt(&self, ct: &Ciphertext<P>) -> Message {
        scrubbed::<frames::Encrypt<P>, _>(|| with_context!(P, |cx| self.decrypt_in(cx, ct)))
    }

    /// [`decrypt`](Self::decrypt), on `multiplier`.
    ///
    /// ```
    /// # use saber_kem::{Saber, mul::ToomCook, pke::{DecryptionKey, Message}};
    /// # let (sk, pk) = DecryptionKey::<Saber>::generate_deterministic(&[1; 32], &[2; 32]);
    /// # let ct = pk.encrypt_deterministic(&Message::from([7; 32]), &[3; 32]);
    /// let Ok(m) = sk.decrypt_with_multiplier(&ct, &mut ToomCook::new());
    /// assert_eq!(m, sk.decrypt(&ct));
    /// ```
    ///
    /// # Errors
    /// If `multiplier` fails.
    pub fn decrypt_with_multiplier<M: Multiplier>(
        &self,
        ct: &Ciphertext<P>,
        multiplier: &mut M,
    ) -> Result<Message, M::Error> {
        scrubbed::<frames::Plugged<frames::Encrypt<P, M>>, _>(|| {
            with_context!(P, multiplier, |cx| self.decrypt_in(cx, ct))
        })
    }

    /// The encoding: s, packed mod q. These bytes are the secret.
    ///
    /// ```
    /// # use saber_kem::{Saber, pke::DecryptionKey};
    /// # let (sk, _) = DecryptionKey::<Saber>::generate_deterministic(&[1; 32], &[2; 32]);
    /// assert_eq!(sk.as_bytes().len(), 1248);
    /// ```
    #[must_use]
    pub fn as_bytes(&self) -> &[u8] {
        self.0.as_ref()
    }

    fn keygen<E: Engine, M: Arithmetic>(
        cx: &mut Context<P, E, M>,
        a: &[u8; 32],
        r: &[u8; 32],
    ) -> Result<(Self, EncryptionKey<P>), M::Error> {
        let mut keys = (Self(Wiped::ZERO), EncryptionKey(Plain::ZERO));
        scheme::keygen(cx, a, r, &mut keys.1.0, &mut keys.0.0, &mut Idle)?;
        Ok(keys)
    }

    fn decrypt_in<E: Engine, M: Arithmetic>(
        &self,
        cx: &mut Context<P, E, M>,
        ct: &Ciphertext<P>,
    ) -> Result<Message, M::Error> {
        let mut m = Message(Wiped::ZERO);
        scheme::decrypt(cx, &PackedSecret(&*self.0), &ct.0, &mut m.0)?;
        Ok(m)
    }
}

/// Checks the length and, in constant time, the range of the secret. Neither tells a set from its
/// 90s twin.
impl<P: ParameterSet> TryFrom<&[u8]> for DecryptionKey<P> {
    type Error = ImportError;

    fn try_from(bytes: &[u8]) -> Result<Self, ImportError> {
        let bytes = exact::<P::PkeSecretKey>(bytes, P::KIN, |set| set.pke_secret_key_size)?;
        scrubbed::<frames::Build<Self>, _>(|| {
            with_engine!(|engine| scheme::check_secret::<P>(engine, bytes))?;
            Ok(Self(Wiped(*bytes)))
        })
    }
}
