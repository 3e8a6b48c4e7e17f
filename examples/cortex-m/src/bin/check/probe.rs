//! Counts an operation's instructions with `SysTick`, and its stack by painting it.

use core::arch::{asm, naked_asm};
use core::hint::black_box;
use core::ptr::{with_exposed_provenance, with_exposed_provenance_mut};

use cortex_m::peripheral::SYST;
use cortex_m::peripheral::syst::SystClkSource;
use cortex_m::register::msp;

const TICKS_PER_1000: u64 = match u64::from_str_radix(env!("TICKS_PER_1000_INSTRUCTIONS"), 10) {
    Ok(ticks) => ticks,
    Err(_) => panic!("`build.rs` sets it"),
};
const PAINT: u32 = 0xA5A5_5A5A;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Cost {
    pub instructions: u64,
    /// In bytes.
    pub stack: usize,
    /// A digest of all that is left on the stack.
    pub residue: u32,
}

pub struct Probe {
    timer: SYST,
    /// The cost of an empty operation.
    overhead: Cost,
}

impl Probe {
    /// Also checks the method, on operations whose costs are known.
    pub fn new(mut timer: SYST) -> Self {
        timer.set_clock_source(SystClkSource::Core);
        timer.set_reload(1);
        timer.enable_counter();
        let mut probe = Self { timer, overhead: Cost::default() };
        probe.overhead = probe.measure(&mut || ());

        let mut spin = |turns: u32| {
            // SAFETY: two instructions a turn, on one register.
            let mut count_down =
                || unsafe { asm!("2: subs {0}, #1", "bne 2b", inout(reg) turns => _) };
            probe.measure(&mut count_down).instructions
        };
        for turns in [2, 3, 1000, 1_234_567] {
            assert_eq!(spin(turns) - spin(1), 2 * u64::from(turns - 1), "QEMU needs `-icount`");
        }

        let [one, two] = [1, 2].map(|byte| probe.measure(&mut || _ = black_box(&mut [byte; 250])));
        assert!((1000..1100).contains(&one.stack) && one.residue != two.residue, "{one:?} {two:?}");
        probe
    }

    pub fn timer(&mut self) -> &mut SYST {
        &mut self.timer
    }

    /// Nothing here calls a function between the painting and the reading but `operation`.
    #[inline(never)]
    pub fn measure(&mut self, mut operation: Operation) -> Cost {
        let (bottom, top) = (cortex_m_rt::heap_start().addr(), msp::read() as usize);
        self.timer.set_reload(0x00FF_FFFF);
        let mut address = bottom;
        while address < top {
            // SAFETY: this is RAM between the statics and the stack pointer, and interrupts are off.
            unsafe { with_exposed_provenance_mut::<u32>(address).write_volatile(PAINT) };
            address += 4;
        }

        self.timer.clear_current();
        while SYST::get_current() == 0 {}
        let start = SYST::get_current();
        with_clean_registers(&mut operation, call);
        let end = SYST::get_current();

        let (mut stack, mut residue) = (0, 0u32);
        address = bottom;
        while address < top {
            // SAFETY: as above.
            let word = unsafe { with_exposed_provenance::<u32>(address).read_volatile() };
            if stack == 0 && word != PAINT {
                stack = top - address;
            }
            // The top holds this test's own registers.
            if top - address > self.overhead.stack {
                residue = (residue ^ word).wrapping_mul(0x0100_0193).rotate_left(13);
            }
            address += 4;
        }

        assert!(!self.timer.has_wrapped(), "too long for the timer");
        assert!(stack < top - bottom, "the stack overflowed");
        // An instruction lasts at least two ticks, so rounding gives the exact count.
        let instructions = (u64::from(start - end) * 1000 + TICKS_PER_1000 / 2) / TICKS_PER_1000;
        Cost {
            instructions: instructions - self.overhead.instructions,
            stack: stack - self.overhead.stack,
            residue,
        }
    }
}

type Operation<'a> = &'a mut dyn FnMut();

extern "C" fn call(operation: &mut Operation) {
    operation();
}

/// Calls `call` with zeros in the registers that a callee saves. Otherwise the test's own loop
/// counters would end up on the stack, and look like a secret.
// SAFETY: the code keeps the AAPCS: it restores r4 to r11, and the stack stays aligned.
#[unsafe(naked)]
extern "C" fn with_clean_registers(operation: &mut Operation, call: extern "C" fn(&mut Operation)) {
    naked_asm!(
        "push {{r3-r7, lr}}",
        "mov r4, r8; mov r5, r9; mov r6, r10; mov r7, r11",
        "push {{r4-r7}}",
        ".irp register, r2, r3, r4, r5, r6, r7; movs \\register, #0; .endr",
        ".irp register, r8, r9, r10, r11, r12; mov \\register, r2; .endr",
        "blx r1",
        "pop {{r4-r7}}",
        "mov r8, r4; mov r9, r5; mov r10, r6; mov r11, r7",
        "pop {{r3-r7, pc}}",
    );
}
