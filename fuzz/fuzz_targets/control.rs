//! The control: a reader with a deliberate fault, which the set-up must find.
//!
//! Finding it takes all three instruments. The keyword is too long to guess without traced
//! comparisons, the input that has it is kept only for its coverage, and nothing but
//! the sanitizer notices a read of one byte too many.

#![no_main]

use std::hint::black_box;

use libfuzzer_sys::fuzz_target;

fuzz_target!(|file: &[u8]| {
    let Some([length, b':', value @ ..]) = file.strip_prefix(b"LENGTH =") else { return };
    let index = usize::from(*length);
    if index > 0 && index <= value.len() {
        // SAFETY: there is none, on purpose. The check above should be `index < value.len()`.
        black_box(unsafe { value.as_ptr().add(index).read() });
    }
});
