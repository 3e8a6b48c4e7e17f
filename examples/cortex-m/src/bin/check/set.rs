//! The parameter sets, with buffers for them.

use saber_kem::ParameterSet;

pub trait Set: ParameterSet {
    const LABEL: &str;
    const L: usize;
    /// Bytes of s in a secret key.
    const S: usize = Self::DECAPSULATION_KEY_SIZE - Self::ENCAPSULATION_KEY_SIZE - 64;
    /// Bytes of one polynomial, packed mod q.
    const PACKED: usize = Self::S / Self::L;
    const EMPTY_KEY: Self::DecapsulationKeyBuffer;
    const EMPTY_CIPHERTEXT: Self::CiphertextBuffer;

    /// Lays a key, and then a ciphertext, over `memory`.
    fn buffers(
        memory: &mut [u8],
    ) -> (&mut Self::DecapsulationKeyBuffer, &mut Self::CiphertextBuffer);
}

macro_rules! sets {
    ($($set:ident $label:literal),*) => {$(
        impl Set for saber_kem::$set {
            const LABEL: &str = $label;
            const L: usize = saber_kem::mul::Bounds::of::<Self>().terms();
            const EMPTY_KEY: Self::DecapsulationKeyBuffer = [0; _];
            const EMPTY_CIPHERTEXT: Self::CiphertextBuffer = [0; _];

            fn buffers(
                memory: &mut [u8],
            ) -> (&mut Self::DecapsulationKeyBuffer, &mut Self::CiphertextBuffer) {
                let (sk, rest) = memory.split_first_chunk_mut().unwrap();
                (sk, rest.first_chunk_mut().unwrap())
            }
        }
    )*};
}

sets!(LightSaber "lightsaber", Saber "saber", FireSaber "firesaber");
#[allow(unused_imports, reason = "`checks/probe` adds the variants")]
pub(crate) use sets;
