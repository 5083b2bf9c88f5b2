//! Turns the abort that follows a refused allocation into an error.
//!
//! What grows with a pattern asks for memory in a way that can fail, so that a run is still saved. This covers the rest.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::io;
use std::sync::atomic::{AtomicBool, Ordering};

use signal_hook::consts::SIGABRT;
use signal_hook::low_level;

const MESSAGE: &str = "error: the system refused more memory\n";

static WAS_REFUSED: AtomicBool = AtomicBool::new(false);

/// The system's allocator, which also notes whether it has ever failed.
struct NotingRefusals;

#[global_allocator]
static ALLOCATOR: NotingRefusals = NotingRefusals;

fn noted(pointer: *mut u8) -> *mut u8 {
    if pointer.is_null() {
        WAS_REFUSED.store(true, Ordering::Relaxed);
    }
    pointer
}

// SAFETY: each method hands its arguments to `System`, and returns its result unchanged.
unsafe impl GlobalAlloc for NotingRefusals {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises are those that `System` needs.
        noted(unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as above.
        noted(unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: as above.
        noted(unsafe { System.realloc(pointer, layout, size) })
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: as above.
        unsafe { System.dealloc(pointer, layout) }
    }
}

/// From now on, an abort after a refusal prints an error and exits with 1. Any other abort takes its course.
pub fn report_instead_of_aborting() -> io::Result<()> {
    let handler = || {
        if WAS_REFUSED.load(Ordering::Relaxed) {
            // SAFETY: the pointer and length are those of a constant.
            unsafe { libc::write(libc::STDERR_FILENO, MESSAGE.as_ptr().cast(), MESSAGE.len()) };
            low_level::exit(1);
        }
        _ = low_level::emulate_default_handler(SIGABRT);
    };
    // SAFETY: the handler only reads an atomic, writes, exits and raises a signal, all of which are signal-safe.
    unsafe { low_level::register(SIGABRT, handler) }.map(drop)
}
