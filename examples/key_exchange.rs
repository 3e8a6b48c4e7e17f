//! Two sides agree on a secret, and only bytes pass between them.
//!
//!     cargo run --release --example key_exchange

use std::error::Error;

use getrandom::SysRng;
use saber_kem::{
    Ciphertext, DecapsulationKey, EncapsulationKey, FireSaber, LightSaber, ParameterSet, Saber,
};

fn main() -> Result<(), Box<dyn Error>> {
    println!("engine: {}", saber_kem::engine_name());
    exchange::<LightSaber>()?;
    exchange::<Saber>()?;
    exchange::<FireSaber>()
}

fn exchange<P: ParameterSet>() -> Result<(), Box<dyn Error>> {
    // The receiver makes a key, and sends its public half.
    let dk = DecapsulationKey::<P>::try_generate_from_rng(&mut SysRng)?;
    let request: &[u8] = dk.encapsulation_key().as_ref();

    // The sender derives a secret from it, and replies with a ciphertext. A real protocol must
    // first make sure whose key this is.
    let ek = EncapsulationKey::<P>::try_from(request)?;
    let (ct, sent) = ek.try_encapsulate_with_rng(&mut SysRng)?;
    let reply: &[u8] = ct.as_ref();

    // The receiver recovers the secret. Both sides would now give it to a KDF or a cipher.
    let received = dk.decapsulate(&Ciphertext::try_from(reply)?);

    assert_eq!(sent, received);
    println!(
        "{}: a {}-byte key and a {}-byte ciphertext gave both sides the same secret",
        P::NAME,
        request.len(),
        reply.len(),
    );
    Ok(())
}
