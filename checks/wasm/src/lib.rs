//! The KEM's operations as the exports of a WebAssembly module, named like `Saber.keygen`.
//!
//! The harness is all in JavaScript, so that this module's size is what an app would ship. The
//! caller brings the randomness, and passes addresses of buffers that do not overlap.

#![no_std]

/// Exports each set under its name in the specification.
macro_rules! export {
    ($($set:ident $name:literal),* $(,)?) => {$(
        // SAFETY (of each `export_name`): no other symbol starts with a set's name and a dot.
        const _: () = {
            use saber_kem::{Ciphertext, DecapsulationKey, EncapsulationKey, ParameterSet, Seed};
            use saber_kem::$set as Set;

            const PK: usize = Set::ENCAPSULATION_KEY_SIZE;
            const SK: usize = Set::DECAPSULATION_KEY_SIZE;
            const CT: usize = Set::CIPHERTEXT_SIZE;

            static mut LOADED: Option<DecapsulationKey<Set>> = None;

            #[unsafe(export_name = concat!($name, ".sizes"))]
            extern "C" fn sizes(sizes: &mut [usize; 3]) {
                *sizes = [PK, SK, CT];
            }

            #[unsafe(export_name = concat!($name, ".keygen"))]
            extern "C" fn keygen(seed: &[u8; 96], pk: &mut [u8; PK], sk: &mut [u8; SK]) -> bool {
                let dk = DecapsulationKey::<Set>::from_seed(&Seed::from(*seed));
                pk.copy_from_slice(dk.encapsulation_key().as_ref());
                sk.copy_from_slice(dk.to_bytes().as_ref());
                true
            }

            #[unsafe(export_name = concat!($name, ".encaps"))]
            extern "C" fn encaps(
                pk: &[u8; PK],
                coins: &[u8; 32],
                ct: &mut [u8; CT],
                ss: &mut [u8; 32],
            ) -> bool {
                let Ok(ek) = EncapsulationKey::<Set>::try_from(&pk[..]) else { return false };
                let (ciphertext, secret) = ek.encapsulate_deterministic(coins);
                ct.copy_from_slice(ciphertext.as_ref());
                *ss = *secret.as_bytes();
                true
            }

            /// Checks a key and keeps it for `decaps`, in place of the last one.
            #[unsafe(export_name = concat!($name, ".load"))]
            extern "C" fn load(sk: &[u8; SK]) -> bool {
                let Ok(dk) = DecapsulationKey::try_from(&sk[..]) else { return false };
                // SAFETY: the module has one thread and no imports, so no other call is under way.
                unsafe { LOADED = Some(dk) };
                true
            }

            #[unsafe(export_name = concat!($name, ".decaps"))]
            extern "C" fn decaps(ct: &[u8; CT], ss: &mut [u8; 32]) -> bool {
                // SAFETY: as in `load`, which is the only writer.
                let Some(dk) = (unsafe { &*&raw const LOADED }) else { return false };
                let Ok(ct) = Ciphertext::try_from(&ct[..]) else { return false };
                *ss = *dk.decapsulate(&ct).as_bytes();
                true
            }
        };
    )*};
}

export!(Saber "Saber");

#[cfg(feature = "every-set")]
export! {
    LightSaber "LightSaber", FireSaber "FireSaber",
    ULightSaber "uLightSaber", USaber "uSaber", UFireSaber "uFireSaber",
    LightSaber90s "LightSaber-90s", Saber90s "Saber-90s", FireSaber90s "FireSaber-90s",
    ULightSaber90s "uLightSaber-90s", USaber90s "uSaber-90s", UFireSaber90s "uFireSaber-90s",
}

/// The permutation that `sha3` runs, to be timed by itself.
#[cfg(feature = "every-set")]
// SAFETY: no other symbol has this name.
#[unsafe(no_mangle)]
extern "C" fn permute(times: u32) {
    let mut state = [0; 25];
    for _ in 0..times {
        keccak::Keccak::new().with_f1600(|f1600| f1600(core::hint::black_box(&mut state)));
    }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    core::arch::wasm32::unreachable()
}
