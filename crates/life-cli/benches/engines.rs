//! Times `life run` as a whole process on patterns of its own and two of Golly's, beside bgolly where it is installed.
//!
//! `cargo bench --bench engines -- soup` runs only the rows whose name contains `soup`.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

const LIFE: &str = env!("CARGO_BIN_EXE_life");
const RUNS: usize = 3;

struct Workload {
    name: &'static str,
    /// The pattern, as arguments to `life`.
    source: &'static str,
    generations: u128,
    /// The faster of bgolly's algorithms for this row. The rows at ten times the size have none.
    golly: Option<&'static str>,
}

const fn row(name: &'static str, source: &'static str, generations: u128, golly: Option<&'static str>) -> Workload {
    Workload { name, source, generations, golly }
}

const QUICKLIFE: Option<&str> = Some("QuickLife");
const HASHLIFE: Option<&str> = Some("HashLife");

const WORKLOADS: &[Workload] = &[
    row("soup", "--random --seed 1 -s 2048", 1 << 10, QUICKLIFE),
    row("soup, 10x area", "--random --seed 1 -s 6476", 1 << 10, None),
    row("soup to ash", "--random --seed 1 -s 1024", 1 << 15, QUICKLIFE),
    row("soup to 2^40", "--random --seed 1 -s 512", 1 << 40, HASHLIFE),
    row("soup to 2^40, 10x area", "--random --seed 1 -s 1619", 1 << 40, None),
    row("soup, B36/S23", "--random --seed 1 -s 2048 --rule B36/S23", 1 << 10, QUICKLIFE),
    row("soup, B3-cnq4ez/S2-i34q", "--random --seed 1 -s 2048 --rule B3-cnq4ez/S2-i34q", 1 << 10, QUICKLIFE),
    row("soup, B2-a/S12", "--random --seed 1 -s 2048 --rule B2-a/S12", 1 << 10, QUICKLIFE),
    row("torus", "--random --seed 1 -s 1024 --wrap", 1 << 10, QUICKLIFE),
    row("torus, 10x area", "--random --seed 1 -s 3238 --wrap", 1 << 10, None),
    row("load RLE", "--random --seed 1 -s 4096", 0, QUICKLIFE),
    row("load RLE, 10x area", "--random --seed 1 -s 12953", 0, None),
    row("Lidka", "lidka", 1 << 15, QUICKLIFE),
    row("Noah's ark", "noahs-ark", 1 << 30, HASHLIFE),
    row("puffer train", "puffer-train", 1 << 30, HASHLIFE),
    row("gun", "gosper-glider-gun", 1 << 100, HASHLIFE),
    row("Nobili's replicator", "/usr/share/golly/Patterns/Self-Rep/JvN/NP-replicator.rle.gz", 1 << 24, Some("JvN")),
    row("Hutton's replicator", "/usr/share/golly/Patterns/Self-Rep/JvN/Hutton-replicator.rle", 1 << 16, Some("JvN")),
];

struct Measured {
    seconds: f64,
    peak_mb: Option<u64>,
    output: String,
}

fn main() {
    let filter = std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    let folder = tempfile::tempdir().expect("a temporary folder");
    let file = folder.path().join("pattern.rle");
    println!(
        "{:<26} {:>8} {:>6} {:>10} {:>10} {:>8}",
        "best of 3", "life s", "MB", "1 thread s", "bgolly s", "speed-up"
    );
    for workload in WORKLOADS.iter().filter(|workload| workload.name.contains(&filter)) {
        if workload.source.starts_with('/') && !Path::new(workload.source).exists() {
            println!("{:<26} needs Golly's patterns", workload.name);
            continue;
        }
        let saved = Command::new(LIFE).arg("run").args(workload.source.split(' ')).arg("-o").arg(&file).output();
        assert!(saved.is_ok_and(|output| output.status.success()), "{} could not be written", workload.name);
        println!("{}", race(workload, &file));
    }
}

fn race(workload: &Workload, file: &Path) -> String {
    let (file, count) = (file.to_str().expect("a printable path"), &workload.generations.to_string());
    let life = |flags: &[&str]| best(&[&[LIFE, "run", file, "-n", count, "--json"], flags].concat());
    let (ours, alone) = (life(&[]), life(&["--threads", "1"]));
    assert_eq!(ours.output, alone.output, "{}", workload.name);
    let peak = ours.peak_mb.map_or("-".to_owned(), |peak| peak.to_string());
    let line = format!("{:<26} {:>8.3} {peak:>6} {:>10.3}", workload.name, ours.seconds, alone.seconds);

    let Some(algorithm) = workload.golly.filter(|algorithm| runs(&["bgolly", "-a", algorithm, "-m", "0", file])) else {
        return line;
    };
    let golly = best(&["bgolly", "-a", algorithm, "-M", "4000", "-m", count, "-i", count, file]);
    let report: serde_json::Value = serde_json::from_str(&ours.output).expect("life prints JSON");
    let population = golly.output.split_whitespace().last().map(|number| number.replace(',', ""));
    assert_eq!(population, Some(report["population"].to_string()), "{}", workload.name);
    format!("{line} {:>10.3} {:>7.1}x", golly.seconds, golly.seconds / ours.seconds)
}

fn runs(command: &[&str]) -> bool {
    Command::new(command[0])
        .args(&command[1..])
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .status()
        .is_ok_and(|status| status.success())
}

/// Peak memory comes from GNU `time`, where there is one.
fn best(command: &[&str]) -> Measured {
    const PEAK: [&str; 3] = ["time", "-f", "%M"];
    let command = if runs(&[&PEAK[..], &["true"]].concat()) { [&PEAK, command].concat() } else { command.to_vec() };
    let once = |_| {
        let start = Instant::now();
        let done = Command::new(command[0]).args(&command[1..]).output().expect("the program starts");
        let (seconds, errors) = (start.elapsed().as_secs_f64(), String::from_utf8_lossy(&done.stderr));
        assert!(done.status.success(), "{command:?}: {errors}");
        let peak_kb = errors.lines().last().and_then(|line| line.parse::<u64>().ok());
        Measured {
            seconds,
            peak_mb: peak_kb.map(|peak| peak / 1024),
            output: String::from_utf8_lossy(&done.stdout).into(),
        }
    };
    (0..RUNS).map(once).min_by(|a, b| a.seconds.total_cmp(&b.seconds)).expect("at least one run")
}
