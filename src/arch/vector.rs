//! Arrays as registers, and back.
//!
//! The kernels load and store only through these, by value. So the compiler checks every size,
//! no access can pass the end of a buffer, and none needs alignment.

/// An array of integers that is as large as the register `R`.
pub(super) trait Vector<R>: Copy {
    fn load(self) -> R;

    fn store(register: R) -> Self;
}

macro_rules! vectors {
    ($register:ty: $($array:ty),*) => {$(
        impl $crate::arch::vector::Vector<$register> for $array {
            #[inline(always)]
            fn load(self) -> $register {
                // SAFETY: both types are integers with no padding, so every bit pattern is valid.
                unsafe { core::mem::transmute::<Self, $register>(self) }
            }

            #[inline(always)]
            fn store(register: $register) -> Self {
                // SAFETY: as for `load`.
                unsafe { core::mem::transmute::<$register, Self>(register) }
            }
        }
    )*};
}

pub(super) use vectors;
