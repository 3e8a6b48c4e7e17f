//! The choice between speed and stack.

use crate::arch::{Native, Small};
use crate::mul::arithmetic::Arithmetic;

/// How an operation trades time for stack: [`Fast`] or [`SmallStack`]. The trait is sealed.
///
/// Both modes give the same bytes, and each call chooses for itself.
///
/// ```
/// use saber_kem::in_place::{CiphertextRef, DecapsulationKeyRef, Mode};
/// use saber_kem::{Saber, SharedSecret};
///
/// fn receive(dk: DecapsulationKeyRef<Saber>, ct: CiphertextRef<Saber>, mode: impl Mode) -> SharedSecret {
///     dk.decapsulate(ct, mode)
/// }
/// ```
#[expect(private_bounds, reason = "a private supertrait seals the trait and hides its items")]
pub trait Mode: Strategy + Copy + core::fmt::Debug + Send + Sync + 'static {}

/// The private half of [`Mode`].
pub(crate) trait Strategy {
    const SMALL: bool;
    /// What the stack is sized for.
    type Arithmetic: Arithmetic;
}

/// The engine's fastest code. On a Cortex-M4, Saber takes about 6 KiB of stack.
///
/// ```
/// # use saber_kem::{ParameterSet, Saber, Seed, in_place::{DecapsulationKeyRef, Fast}};
/// # let (seed, mut buffer) = (Seed::from([1; 96]), [0; Saber::DECAPSULATION_KEY_SIZE]);
/// let dk = DecapsulationKeyRef::<Saber>::from_seed(&seed, &mut buffer, Fast);
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Fast;

impl Mode for Fast {}

impl Strategy for Fast {
    const SMALL: bool = false;
    type Arithmetic = Native;
}

/// About half the stack of [`Fast`], for 12 to 30% more instructions, on a Cortex-M4. It keeps secrets and
/// sums untransformed, and so repeats transforms.
///
/// It runs on every target, but is tuned for Cortex-M only.
///
/// ```
/// # use saber_kem::{ParameterSet, Saber, Seed, in_place::{DecapsulationKeyRef, SmallStack}};
/// # let (seed, mut buffer) = (Seed::from([1; 96]), [0; Saber::DECAPSULATION_KEY_SIZE]);
/// let dk = DecapsulationKeyRef::<Saber>::from_seed(&seed, &mut buffer, SmallStack);
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct SmallStack;

impl Mode for SmallStack {}

impl Strategy for SmallStack {
    const SMALL: bool = true;
    type Arithmetic = Small;
}

/// As `with_context!`, in the mode `$mode`. The other mode's branch is never compiled to code.
macro_rules! in_mode {
    ($set:ty, $mode:ty, |$cx:ident| $body:expr) => {
        if const { <$mode>::SMALL } {
            let small = $crate::mul::ntt32::Compact($crate::arch::Passes);
            $crate::pke::context::with_context!($set, ($crate::arch::Baseline, small) => |$cx| $body)
        } else {
            $crate::pke::context::with_context!($set, |$cx| $body)
        }
    };
}

pub(super) use in_mode;
