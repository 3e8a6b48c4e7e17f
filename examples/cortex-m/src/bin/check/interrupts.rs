//! A storm of interrupts, each of which overwrites the stack below the code that it interrupts.

use core::hint::black_box;
use core::sync::atomic::{AtomicU32, Ordering::Relaxed};

use cortex_m::peripheral::SYST;
use cortex_m_rt::exception;

static COUNT: AtomicU32 = AtomicU32::new(0);

/// In ticks. It is prime, so that interrupts fall on every instruction of a loop in turn.
const PERIOD: u32 = 1009;

#[exception]
fn SysTick() {
    // Cortex-M0 has no `fetch_add`, and nothing can interrupt this.
    COUNT.store(COUNT.load(Relaxed) + 1, Relaxed);
    black_box(&mut [0xDEAD_BEEF_u32; 16]);
}

pub fn during(timer: &mut SYST, test: impl FnOnce()) {
    COUNT.store(0, Relaxed);
    timer.set_reload(PERIOD - 1);
    timer.clear_current();
    timer.enable_interrupt();
    test();
    timer.disable_interrupt();
    assert!(COUNT.load(Relaxed) > 10_000, "too few interrupts");
}
