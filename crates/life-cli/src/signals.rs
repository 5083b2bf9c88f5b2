//! What signals do outside the viewer.
//!
//! Ctrl-C, SIGTERM and SIGHUP end the process at once, unless a job has asked to wind up first. Either way the process
//! dies of the signal, because a shell goes on with a loop if its child merely exits.

use std::ffi::c_int;
use std::io;
use std::sync::LazyLock;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicI32, AtomicU64, AtomicUsize};
use std::time::{Duration, Instant};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::low_level;

#[cfg(unix)]
const STOP_SIGNALS: [c_int; 3] = [SIGINT, SIGTERM, signal_hook::consts::SIGHUP];
#[cfg(not(unix))]
const STOP_SIGNALS: [c_int; 2] = [SIGINT, SIGTERM];

/// One request can arrive as two signals, as it does from `timeout`. A signal that comes this soon after the first
/// does not cut short the save that the first began.
const GRACE: Duration = Duration::from_secs(1);

/// How many [`Deferral`]s are alive.
static DEFERRALS: AtomicUsize = AtomicUsize::new(0);
/// The first signal that was deferred, or 0.
static DEFERRED_SIGNAL: AtomicI32 = AtomicI32::new(0);
/// When that signal came, in milliseconds since the handlers were installed.
static DEFERRED_AT: AtomicU64 = AtomicU64::new(u64::MAX);
/// Whether the viewer has taken over.
static IS_HANDED_OVER: AtomicBool = AtomicBool::new(false);

/// Makes a write past `ulimit -f` fail like any other, where by default it kills the process.
pub fn survive_file_size_limit() -> io::Result<()> {
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default())?;
    Ok(())
}

/// Handles the signals that ask for a stop, except those that were ignored from the start, as under `nohup`.
pub fn install() -> io::Result<()> {
    install_for(&STOP_SIGNALS)
}

/// Takes for a stop also the other signals by which people and schedulers end a long job.
pub fn install_for_long_job() -> io::Result<()> {
    #[cfg(unix)]
    install_for(&[libc::SIGQUIT, libc::SIGUSR1, libc::SIGUSR2, libc::SIGALRM, libc::SIGXCPU])?;
    Ok(())
}

#[allow(unsafe_code)]
fn install_for(signals: &[c_int]) -> io::Result<()> {
    static INSTALLED: LazyLock<Instant> = LazyLock::new(Instant::now);
    let installed = *INSTALLED;
    for &signal in signals.iter().filter(|&&signal| !is_ignored(signal)) {
        // SAFETY: the handler only reads the clock, uses atomics, unlinks files and raises a signal, which is signal-safe.
        unsafe { low_level::register(signal, move || handle(signal, installed.elapsed())) }?;
    }
    Ok(())
}

/// Leaves all further signals to the viewer, which must restore the terminal before the process ends.
pub fn hand_over() {
    IS_HANDED_OVER.store(true, SeqCst);
}

fn handle(signal: c_int, now: Duration) {
    if IS_HANDED_OVER.load(SeqCst) {
        return;
    }
    let ends_now = match deferred() {
        None => DEFERRALS.load(SeqCst) == 0,
        Some(_) => now.saturating_sub(Duration::from_millis(DEFERRED_AT.load(SeqCst))) > GRACE,
    };
    if ends_now && life_io::abandon_saves() {
        die_of(signal);
    }
    if DEFERRED_SIGNAL.compare_exchange(0, signal, SeqCst, SeqCst).is_ok() {
        DEFERRED_AT.store(now.as_millis() as u64, SeqCst);
    }
}

/// Whether `signal` is ignored. Until it has a handler, that is as the parent process left it.
#[cfg(unix)]
#[allow(unsafe_code)]
pub fn is_ignored(signal: c_int) -> bool {
    // SAFETY: all zeros are a valid `sigaction`. Given no new action, the call only writes the present one there.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0 && action.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(not(unix))]
pub fn is_ignored(_: c_int) -> bool {
    false
}

/// The signal that has asked for a stop, if one has.
pub fn deferred() -> Option<c_int> {
    Some(DEFERRED_SIGNAL.load(SeqCst)).filter(|&signal| signal != 0)
}

/// Ends the process as `signal` does by default.
pub fn die_of(signal: c_int) -> ! {
    // The first process of a container cannot die of its own signal.
    if cfg!(unix) && std::process::id() != 1 {
        _ = low_level::emulate_default_handler(signal);
    }
    low_level::exit(128 + signal)
}

/// While this lives, a signal is only noted. A second one, a moment later, still ends the process at once.
pub struct Deferral(());

impl Deferral {
    pub fn begin() -> Self {
        DEFERRALS.fetch_add(1, SeqCst);
        Self(())
    }
}

impl Drop for Deferral {
    fn drop(&mut self) {
        DEFERRALS.fetch_sub(1, SeqCst);
    }
}
