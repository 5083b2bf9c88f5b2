//! How much memory and how many threads the system lets this process have.

mod cgroup;

use std::fmt;
use std::sync::{LazyLock, OnceLock};

use bytesize::ByteSize;
use life_core::Options;
use sysinfo::{MemoryRefreshKind, System};

static BINDING_LIMIT: OnceLock<ProcessLimit> = OnceLock::new();

/// The options that were asked for, within any `ulimit`. By default, half the installed memory and all cores.
pub fn options(memory: Option<u64>, threads: Option<usize>) -> Options {
    let usual = Options::default();
    let memory = memory.or_else(|| Some(installed_memory()? / 2)).unwrap_or(usual.memory);
    let mut options = Options { memory, threads: threads.unwrap_or(usual.threads), ..usual };
    if let Some(limit) = ProcessLimit::current() {
        if limit.usable_bytes() < memory {
            options.memory = BINDING_LIMIT.get_or_init(|| limit).usable_bytes();
        }
        let most = limit.usable_threads();
        options.threads = if options.threads == 0 { most } else { options.threads.min(most) };
    }
    options
}

/// The `ulimit` that has lowered the memory in [`options`], if one has. Asking for more is then of no use.
pub fn binding_limit() -> Option<ProcessLimit> {
    BINDING_LIMIT.get().copied()
}

/// Reads an amount of memory, such as `512MiB` or `2GB`.
pub fn parse_size(text: &str) -> Result<u64, &'static str> {
    // Whoever types 512 does not mean bytes.
    if text.trim().parse::<u16>().is_ok() {
        return Err("expected a unit, as in 512MiB or 4GiB");
    }
    let bytes = text.trim().parse::<ByteSize>().map(|size| size.as_u64());
    bytes.ok().filter(|&bytes| bytes > 0).ok_or("expected a size such as 512MiB or 4GiB")
}

/// The memory of the machine, or of the control group if that is less. A process that uses more is swapped or killed.
fn installed_memory() -> Option<u64> {
    static INSTALLED: LazyLock<Option<u64>> = LazyLock::new(|| {
        let mut system = System::new();
        system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
        let machine = Some(system.total_memory()).filter(|&bytes| bytes > 0);
        machine.into_iter().chain(cgroup::memory_limit()).min()
    });
    *INSTALLED
}

/// A limit set with `ulimit`. The system refuses every request for memory past it.
#[derive(Debug, Clone, Copy)]
pub struct ProcessLimit {
    bytes: u64,
    flag: char,
}

impl ProcessLimit {
    /// The lower of the limits on address space and on data, if there is one.
    #[cfg(unix)]
    fn current() -> Option<Self> {
        use rustix::process::{Resource, getrlimit};
        let limit = |(resource, flag)| Some(Self { bytes: getrlimit(resource).current?, flag });
        [(Resource::As, 'v'), (Resource::Data, 'd')].into_iter().filter_map(limit).min_by_key(|limit| limit.bytes)
    }

    #[cfg(not(unix))]
    fn current() -> Option<Self> {
        None
    }

    /// The most that patterns and engines may have. The limit also counts the program, its stacks, and address space
    /// that is reserved but never touched.
    fn usable_bytes(self) -> u64 {
        const PROGRAM_BYTES: u64 = 16 << 20;
        const LEAST_BYTES: u64 = 1 << 20;
        (self.bytes.saturating_sub(PROGRAM_BYTES) / 2).max(LEAST_BYTES)
    }

    /// The most threads that fit in a quarter of the limit. Each reserves a stack, and with glibc a heap of its own.
    fn usable_threads(self) -> usize {
        const THREAD_BYTES: u64 = (16 + 64) << 20;
        (self.bytes / 4 / THREAD_BYTES).clamp(1, u16::MAX.into()) as usize
    }
}

impl fmt::Display for ProcessLimit {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "the system allows this process only {} (ulimit -{})", ByteSize(self.bytes), self.flag)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_take_binary_and_decimal_units() {
        assert_eq!(["512MiB", "1.5 gib", "2GB"].map(parse_size), [Ok(512 << 20), Ok(3 << 29), Ok(2_000_000_000)]);
        assert!(["", "0", "0MiB", "512", "lots", "4GiBs"].iter().all(|text| parse_size(text).is_err()));
    }
}
