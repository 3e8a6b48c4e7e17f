//! Memory between two pages that fault when they are touched.

use core::ffi::{c_int, c_void};
use core::ptr::null_mut;
use std::vec::Vec;

/// A multiple of the size of a page on any CPU.
const SPAN: usize = 64 * 1024;

// Linux's.
const NO_ACCESS: c_int = 0;
const READ_AND_WRITE: c_int = 3;
const PRIVATE_AND_ANONYMOUS: c_int = 0x22;
const SIGSEGV: c_int = 11;

unsafe extern "C" {
    fn mmap(
        at: *mut c_void,
        size: usize,
        access: c_int,
        flags: c_int,
        file: c_int,
        offset: isize,
    ) -> *mut u8;
    fn mprotect(start: *mut u8, size: usize, access: c_int) -> c_int;
    fn munmap(start: *mut u8, size: usize) -> c_int;
    fn fork() -> c_int;
    safe fn waitpid(child: c_int, status: &mut c_int, options: c_int) -> c_int;
    safe fn _exit(status: c_int) -> !;
}

/// Where a value lies: so many bytes after the first guard, or before the second.
#[derive(Clone, Copy, Debug)]
pub enum Place {
    After(usize),
    Before(usize),
}

impl Place {
    /// Against each guard, and at every offset from a 64-byte boundary.
    pub fn all() -> Vec<Self> {
        (0..64).map(Self::Before).chain([Self::After(0)]).collect()
    }
}

pub struct Guarded(*mut u8);

impl Guarded {
    pub fn new() -> Self {
        // SAFETY: a new mapping overlaps nothing, and only its middle is changed.
        unsafe {
            let start = mmap(null_mut(), 3 * SPAN, NO_ACCESS, PRIVATE_AND_ANONYMOUS, -1, 0);
            assert_eq!(mprotect(start.wrapping_add(SPAN), SPAN, READ_AND_WRITE), 0);
            Self(start.add(SPAN))
        }
    }

    /// Moves `value` to `place`, or as near to it as its alignment allows. It is never dropped.
    pub fn put<T>(&mut self, place: Place, value: T) -> &mut T {
        let offset = match place {
            Place::After(gap) => gap,
            Place::Before(gap) => SPAN - size_of::<T>() - gap,
        } & !(align_of::<T>() - 1);
        assert!(offset + size_of::<T>() <= SPAN);
        // SAFETY: the place is aligned and within the mapping, which `self` borrows.
        unsafe {
            let slot = self.0.add(offset).cast::<T>();
            slot.write(value);
            &mut *slot
        }
    }
}

impl Drop for Guarded {
    fn drop(&mut self) {
        // SAFETY: this is the whole mapping, and nothing borrows it.
        unsafe { munmap(self.0.sub(SPAN), 3 * SPAN) };
    }
}

/// The control: a load that passes either end by one byte kills a process.
#[test]
fn the_guards_fault() {
    let faults = |place, offset| {
        let (mut memory, mut status) = (Guarded::new(), 0);
        let address = memory.put(place, [0u8; 32]).as_ptr().wrapping_offset(offset);
        // SAFETY: the child takes no lock, and does nothing after its load, which may kill it.
        let child = unsafe {
            let child = fork();
            if child == 0 {
                address.read_volatile();
                _exit(0);
            }
            child
        };
        assert_eq!(waitpid(child, &mut status, 0), child);
        status & 0x7F == SIGSEGV
    };
    assert!(faults(Place::After(0), -1) && faults(Place::Before(0), 32));
    assert!(!faults(Place::After(0), 0) && !faults(Place::Before(0), 31));
}
