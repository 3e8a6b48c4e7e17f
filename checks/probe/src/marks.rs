//! What the probe and the tracer agree on.

/// A trace starts at any system call, and ends at one that has this as its first argument.
pub const END: u16 = 0x5AB1;
