//! The NTT's steps, on the widest lanes that the engine has.

use super::X86Engine;
use crate::mul::ntt16::transform::{Public, Rows, Secret, Sum};
use crate::mul::ntt16::{PortableLanes, Steps};
use crate::ring::{Poly, SecretPoly};

macro_rules! on_widest {
    ($engine:ident.$($step:tt)*) => {
        match $engine {
            X86Engine::Wide(_, avx512) => avx512.$($step)*,
            X86Engine::Avx2(avx2) | X86Engine::Mixed(avx2, _) => avx2.$($step)*,
            X86Engine::Portable => PortableLanes.$($step)*,
        }
    };
}

// The transforms are compiled in this crate, at its own level. In a caller that is not optimised,
// their unrolled passes would take 200 KB of stack.
impl Steps for X86Engine {
    #[inline(never)]
    fn public(self, a: &Poly, out: &mut Public<i16>) {
        on_widest!(self.public(a, out));
    }

    #[inline(never)]
    fn secret(self, s: &SecretPoly, rows: &mut Rows<i16>, out: &mut Secret<i16>) {
        on_widest!(self.secret(s, rows, out));
    }

    #[inline]
    fn accumulate<const FIRST: bool>(self, sum: &mut Sum<i32>, a: &Public<i16>, s: &Secret<i16>) {
        on_widest!(self.accumulate::<FIRST>(sum, a, s));
    }

    #[inline(never)]
    fn finish(self, sum: &Sum<i32>, rows: &mut Rows<i16>, out: &mut Poly) {
        on_widest!(self.finish(sum, rows, out));
    }
}
