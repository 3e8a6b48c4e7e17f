//! The parameter sets, with buffers for them.

use saber_kem::{FireSaber, LightSaber, ParameterSet, Saber};

pub trait Set: ParameterSet {
    const LABEL: &str;
    const L: usize;
    const EMPTY_KEY: Self::DecapsulationKeyBuffer;
    const EMPTY_CIPHERTEXT: Self::CiphertextBuffer;

    /// Lays a key, and then a ciphertext, over `memory`.
    fn buffers(
        memory: &mut [u8],
    ) -> (&mut Self::DecapsulationKeyBuffer, &mut Self::CiphertextBuffer);
}

macro_rules! sets {
    ($($set:ident $label:literal),*) => {$(
        impl Set for $set {
            const LABEL: &str = $label;
            const L: usize = saber_kem::mul::Bounds::of::<$set>().terms();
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
