//! Puts an accelerator behind [`Multiplier`], tests it, and runs an exchange on it.
//!
//!     cargo run --release --example custom_multiplier
//!
//! The device here is simulated. Like many real ones, it computes one product at a time, with a
//! secret that rotates through a register, and it can time out.

use std::error::Error;
use std::fmt;

use getrandom::SysRng;
use saber_kem::mul::{Bounds, Multiplier, Poly, SecretPoly, check_conformance};
use saber_kem::zeroize::Zeroizing;
use saber_kem::{DecapsulationKey, LightSaber, Saber};

struct Accelerator {
    powered: bool,
    products: usize,
}

/// Neither error depends on a secret.
#[derive(Debug, PartialEq)]
enum DeviceError {
    Timeout,
    SecretTooWide,
}

impl fmt::Display for DeviceError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Timeout => "the accelerator did not answer",
            Self::SecretTooWide => "the accelerator takes secrets from -4 to 4 only",
        })
    }
}

impl Error for DeviceError {}

impl Multiplier for Accelerator {
    // The device takes plain coefficients. One with an NTT would keep transformed operands here.
    type Public = Poly;
    type Secret = SecretPoly;
    type Accumulator = Poly;
    type Error = DeviceError;

    fn begin(&mut self, bounds: Bounds) -> Result<(), DeviceError> {
        if bounds.secret_range().all(|c| c.abs() <= 4) {
            Ok(())
        } else {
            Err(DeviceError::SecretTooWide)
        }
    }

    fn transform_public(&mut self, a: &Poly, out: &mut Poly) -> Result<(), DeviceError> {
        out.clone_from(a);
        Ok(())
    }

    fn transform_secret(
        &mut self,
        s: &SecretPoly,
        out: &mut SecretPoly,
    ) -> Result<(), DeviceError> {
        out.clone_from(s);
        Ok(())
    }

    fn accumulate(&mut self, sum: &mut Poly, a: &Poly, s: &SecretPoly) -> Result<(), DeviceError> {
        if !self.powered {
            return Err(DeviceError::Timeout);
        }
        self.products += 1;

        // In firmware this is: write the operands, start, poll, read the result, clear the device.
        let mut register = Zeroizing::new(*s.coefficients());
        for &a in a.coefficients() {
            for (c, &s) in sum.coefficients_mut().iter_mut().zip(&*register) {
                *c = c.wrapping_add(a.wrapping_mul(s as u16));
            }
            register.rotate_right(1);
            register[0] = register[0].wrapping_neg(); // x^256 = −1
        }
        Ok(())
    }

    fn finish(&mut self, sum: &mut Poly, out: &mut Poly) -> Result<(), DeviceError> {
        out.clone_from(sum);
        Ok(())
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut device = Accelerator { powered: true, products: 0 };
    check_conformance::<Saber, _>(&mut device)?;
    println!("Saber: conforms, over {} products", device.products);
    if let Err(error) = check_conformance::<LightSaber, _>(&mut device) {
        println!("LightSaber: {error}");
    }

    // The other side needs no accelerator: every multiplier gives the same bytes.
    let dk = DecapsulationKey::<Saber>::try_generate_with_multiplier(&mut SysRng, &mut device)?;
    let (ct, sent) = dk.encapsulation_key().try_encapsulate_with_rng(&mut SysRng)?;
    assert_eq!(dk.decapsulate_with_multiplier(&ct, &mut device)?, sent);
    println!("both sides have the same secret");

    device.powered = false;
    assert_eq!(dk.decapsulate_with_multiplier(&ct, &mut device), Err(DeviceError::Timeout));
    println!("with the device off: {}", DeviceError::Timeout);
    Ok(())
}
