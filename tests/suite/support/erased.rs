//! One type that stands for every named multiplier, so that the scheme is compiled once a set and
//! not once a multiplier.

use std::any::Any;
use std::convert::Infallible;

use saber_kem::mul::{
    Bounds, Karatsuba, Multiplier, Ntt24, Poly, Schoolbook, SecretPoly, ToomCook,
};
use zeroize::Zeroize;

type Done = Result<(), Infallible>;

/// A [`Multiplier`] whose operands' types are known only to itself.
pub struct Erased(Box<dyn Steps>);

/// The named multipliers.
pub fn all() -> [(&'static str, Erased); 4] {
    [
        ("schoolbook", Erased(Box::new(Schoolbook::new()))),
        ("karatsuba", Erased(Box::new(Karatsuba::new()))),
        ("toom-cook", Erased(Box::new(ToomCook::new()))),
        ("ntt24", Erased(Box::new(Ntt24::new()))),
    ]
}

/// An operand or a sum. It takes its type when it is first written.
#[derive(Default)]
pub struct Slot(Option<Box<dyn Any>>);

impl Slot {
    fn get<T: Any>(&self) -> &T {
        self.0.as_ref().and_then(|value| value.downcast_ref()).unwrap()
    }

    fn get_mut<T: Any + Default>(&mut self) -> &mut T {
        self.0.get_or_insert_with(|| Box::<T>::default()).downcast_mut().unwrap()
    }
}

impl Zeroize for Slot {
    fn zeroize(&mut self) {
        self.0 = None;
    }
}

trait Steps {
    fn start(&mut self, bounds: Bounds) -> Done;
    fn public(&mut self, a: &Poly, out: &mut Slot) -> Done;
    fn secret(&mut self, s: &SecretPoly, out: &mut Slot) -> Done;
    fn add(&mut self, sum: &mut Slot, a: &Slot, s: &Slot) -> Done;
    fn end(&mut self, sum: &mut Slot, out: &mut Poly) -> Done;
}

impl<M: Multiplier<Error = Infallible> + 'static> Steps for M {
    fn start(&mut self, bounds: Bounds) -> Done {
        self.begin(bounds)
    }

    fn public(&mut self, a: &Poly, out: &mut Slot) -> Done {
        self.transform_public(a, out.get_mut())
    }

    fn secret(&mut self, s: &SecretPoly, out: &mut Slot) -> Done {
        self.transform_secret(s, out.get_mut())
    }

    fn add(&mut self, sum: &mut Slot, a: &Slot, s: &Slot) -> Done {
        self.accumulate(sum.get_mut(), a.get(), s.get())
    }

    fn end(&mut self, sum: &mut Slot, out: &mut Poly) -> Done {
        self.finish(sum.get_mut(), out)
    }
}

impl Multiplier for Erased {
    type Public = Slot;
    type Secret = Slot;
    type Accumulator = Slot;
    type Error = Infallible;

    fn begin(&mut self, bounds: Bounds) -> Done {
        self.0.start(bounds)
    }

    fn transform_public(&mut self, a: &Poly, out: &mut Slot) -> Done {
        self.0.public(a, out)
    }

    fn transform_secret(&mut self, s: &SecretPoly, out: &mut Slot) -> Done {
        self.0.secret(s, out)
    }

    fn accumulate(&mut self, sum: &mut Slot, a: &Slot, s: &Slot) -> Done {
        self.0.add(sum, a, s)
    }

    fn finish(&mut self, sum: &mut Slot, out: &mut Poly) -> Done {
        self.0.end(sum, out)
    }
}
