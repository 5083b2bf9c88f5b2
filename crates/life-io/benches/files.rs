//! Times reading and writing each large format, at one size and at ten times that: `cargo bench -p life-io`.
//!
//! Pattern files given as arguments are timed instead.

use std::error::Error;
use std::path::Path;
use std::time::{Duration, Instant};

use life_core::{Bounds, Cell, Document, Pattern};
use life_io::{Expect, Format};

const MEMORY: u64 = 4 << 30;

fn main() -> Result<(), Box<dyn Error>> {
    println!("{:<28} {:<10} {:>8} {:>9} {:>9}", "pattern", "format", "MB", "read ms", "write ms");
    let paths: Vec<_> = std::env::args().skip(1).filter(|argument| !argument.starts_with("--")).collect();
    for path in &paths {
        let pattern = life_io::Reader::new(MEMORY).load(Path::new(path), Expect::Any)?.snapshot.pattern;
        report(path, pattern, &[Format::Rle, Format::Macrocell])?;
    }
    for scale in [1, 10].into_iter().filter(|_| paths.is_empty()) {
        let soup = Pattern::random(&Bounds::new(1, 4096, 1, 1024 * scale), 1, MEMORY)?;
        report(&format!("soup 4096x{}", 1024 * scale), soup, &[Format::Rle, Format::Macrocell, Format::Plaintext])?;
        let scattered = (0..100_000 * scale).map(|i| Cell::new(i * 1_000, i * i * 7_919 % 1_000_000_007)).collect();
        report(&format!("{} scattered cells", 100_000 * scale), scattered, &[Format::State, Format::Life106])?;
    }
    Ok(())
}

fn report(name: &str, pattern: Pattern, formats: &[Format]) -> Result<(), life_io::Error> {
    let document = Document::from(pattern);
    for &format in formats {
        let mut bytes = Vec::new();
        let write = best_of_three(|| {
            bytes.clear();
            life_io::write(&mut bytes, name, &document, format.into())
        })?;
        let read = best_of_three(|| life_io::Reader::new(MEMORY).read(&bytes[..], name, Expect::Any))?;
        let (format, megabytes) = (format!("{format:?}"), bytes.len() as f64 / 1e6);
        println!("{name:<28} {format:<10} {megabytes:>8.1} {:>9} {:>9}", read.as_millis(), write.as_millis());
    }
    Ok(())
}

fn best_of_three<T, E>(mut job: impl FnMut() -> Result<T, E>) -> Result<Duration, E> {
    (0..3).try_fold(Duration::MAX, |best, _| {
        let start = Instant::now();
        job()?;
        Ok(best.min(start.elapsed()))
    })
}
