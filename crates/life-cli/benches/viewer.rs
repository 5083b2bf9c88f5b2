//! Times the real viewer through a pseudo-terminal: how soon keys show, what a pause costs, and how soon a
//! collection can be searched.
//!
//! `cargo bench --bench viewer -- [PATTERN] [--only=characters|kitty|sixel|back|collection]`.
//! The default pattern is a soup of 12 million cells.

#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../tests/cli/viewer/pty.rs"]
mod pty;

use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use portable_pty::CommandBuilder;
use pty::{ATTRIBUTES, KITTY, PLAIN, Pty, SIXEL};
use sysinfo::{Pid, ProcessesToUpdate, System};
use tempfile::TempDir;

const SOUP: &[&str] = &["--random", "--seed=1", "--size=4900"];

/// As fast as a held key repeats.
const KEY_REPEAT: Duration = Duration::from_millis(33);
const PAUSE: Duration = Duration::from_secs(5);
const SILENCE: Duration = Duration::from_millis(250);

const MOVES: [&str; 6] = ["l", "]", "k", "h", "[", "j"];
const ZOOMS_IN: usize = 7;
const FILES: usize = 8000;

fn main() {
    let pattern = std::env::args().skip(1).find(|argument| !argument.starts_with("--"));
    let pattern = pattern.map(|path| std::path::absolute(path).unwrap().display().to_string());
    let large = pattern.as_deref().map_or(SOUP.to_vec(), |path| vec![path]);
    let home = tempfile::tempdir().unwrap();
    let start = |args: &[&str]| start(args, PLAIN, home.path());
    println!("{:<44} {:>9} {:>9}", "at 200x50, which is 1400x800 pixels", "median", "worst");
    for (name, answer) in [("characters", PLAIN), ("kitty", KITTY), ("sixel", SIXEL)] {
        if is_wanted(name) {
            println!("{name}");
            keys_and_pause(self::start(&large, answer, home.path()));
        }
    }
    if is_wanted("back") {
        println!("stepping back, in characters");
        steps_back_slowly(start(&large));
        steps_back("Gosper gun at 1e6", start(&["Gosper glider gun"]), 1_000_000);
        steps_back("Gosper gun at 1e12", start(&["Gosper glider gun"]), 1_000_000_000_000);
        steps_back("1024x1024 soup at 10,000", start(&["--random", "--seed=1", "--size=1024"]), 10_000);
    }
    if is_wanted("collection") {
        let folder = collection();
        searches(start(&[folder.path().to_str().unwrap()]));
    }
}

fn is_wanted(part: &str) -> bool {
    std::env::args().all(|argument| argument.strip_prefix("--only=").is_none_or(|wanted| wanted == part))
}

/// Files of 4 kB, half of it comments. Only the last one mentions a needle.
fn collection() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let comments = "#C A row of blinkers, with about as much to say as a pattern of a wiki has.\n".repeat(27);
    let cells = format!("x = 2000, y = 1\n{}!\n", "3o2b".repeat(400));
    for number in 1..FILES {
        fs::write(folder.path().join(format!("row-{number}.rle")), format!("{comments}{cells}")).unwrap();
    }
    fs::write(folder.path().join("sought.rle"), format!("{comments}#C needle\n{cells}")).unwrap();
    folder
}

fn searches(mut pty: Pty) {
    let first = time(&mut pty, "/needle", |pty| pty.text().contains("sought.rle"));
    report(&format!("{FILES} files: first found by a comment"), vec![first]);
    let mut query = String::from("needle");
    let times = "sofblinkers".chars().map(|letter| {
        query.push(letter);
        time(&mut pty, &letter.to_string(), |pty| {
            pty.text().contains(&query) && pty.bytes.ends_with(ATTRIBUTES.as_bytes())
        })
    });
    report(&format!("{FILES} files: a key of the search"), times.collect());
    pty.send("\x03").end();
}

/// In a terminal that gives this answer when asked what it has.
fn start(args: &[&str], answer: &'static str, home: &Path) -> Pty {
    let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_life"));
    command.args(args.iter().chain(&["--paused", "--tick=0"]));
    for variable in ["HOME", "XDG_CONFIG_HOME", "XDG_STATE_HOME", "APPDATA", "LOCALAPPDATA"] {
        command.env(variable, home);
    }
    let mut pty = Pty::spawn(command, 200, 50);
    pty.answer = answer;
    pty.see("q quit");
    pty
}

/// A key has shown its effect when the whole of a screen with the new zoom or place has arrived, pixels and all.
fn keys_and_pause(mut pty: Pty) {
    idle(&mut pty, Duration::from_secs(1));
    pans_and_zooms("pan or zoom, paused", &mut pty);
    // From afar a long pattern leaves most of the screen empty.
    pty.send(&"]".repeat(ZOOMS_IN));
    last_screens("closer, paused, until the last screen", &mut pty);
    pty.send("f");
    last_screens("whole, paused, until the last screen", &mut pty);
    pty.send("++++++ ").see("RUNNING");
    idle(&mut pty, Duration::from_secs(2));
    pans_and_zooms("pan or zoom, running flat out", &mut pty);
    report("pause, running flat out", vec![time(&mut pty, " ", |pty| pty.text().contains("PAUSED"))]);
    println!("  (reached generation {})", generation(&pty).unwrap_or(0));

    // The last frame of the run may still be on its way.
    idle(&mut pty, Duration::from_secs(1));
    // The run's last autosave may still be due, and is not the cost of being paused.
    let used = |pty: &mut Pty| {
        let before = (cpu_time(pty), pty.bytes.len());
        idle(pty, PAUSE);
        (cpu_time(pty) - before.0, pty.bytes.len() - before.1)
    };
    let spans: Vec<_> = (0..3).map(|_| used(&mut pty)).collect();
    println!("  CPU time and bytes sent in three spans of {PAUSE:?}, paused: {spans:?}");
    pty.send("q").end();
}

fn pans_and_zooms(name: &str, pty: &mut Pty) {
    let times = MOVES.into_iter().cycle().take(120).map(|key| {
        let before = camera(pty);
        time(pty, key, |pty| camera(pty) != before && pty.bytes.ends_with(ATTRIBUTES.as_bytes()))
    });
    report(name, times.collect());
}

/// A key's first screen may be made from the old picture, and another then follows.
fn last_screens(name: &str, pty: &mut Pty) {
    idle(pty, Duration::from_secs(1));
    let times = MOVES.into_iter().cycle().take(18).map(|key| {
        let (began, sent) = (Instant::now(), pty.bytes.len());
        pty.send(key).until(key, |pty| pty.bytes.len() > sent);
        let mut last = Instant::now();
        while pty.read(last + SILENCE).is_ok() {
            last = Instant::now();
        }
        last - began
    });
    report(name, times.collect());
}

fn steps_back(name: &str, mut pty: Pty, from: u64) {
    let jump = time(&mut pty, &format!("g{from}\r"), |pty| generation(pty) == Some(from));
    report(&format!("{name}: the jump"), vec![jump]);
    let times: Vec<_> = (1..=300).map(|back| time(&mut pty, "b", |pty| generation(pty) == Some(from - back))).collect();
    report(&format!("{name}: first step back"), times[..1].to_vec());
    report(&format!("{name}: 300 steps back"), times);
    pty.send("q").end();
}

/// A large pattern's earlier generations are computed between the keys, so their pace matters.
fn steps_back_slowly(mut pty: Pty) {
    let mut present = 200;
    let jump = time(&mut pty, &format!("g{present}\r"), |pty| generation(pty) == Some(present));
    report(&format!("jump to {present}"), vec![jump]);
    for (name, steps, gap) in
        [("first step back", 1, 0), ("20 steps back, 0.5 s apart", 20, 500), ("20 steps back, at once", 20, 0)]
    {
        let times = (0..steps).map(|_| {
            idle(&mut pty, Duration::from_millis(gap));
            present -= 1;
            time(&mut pty, "b", |pty| generation(pty) == Some(present))
        });
        report(name, times.collect());
    }
    pty.send("q").end();
}

fn time(pty: &mut Pty, keys: &str, shown: impl Fn(&Pty) -> bool) -> Duration {
    idle(pty, KEY_REPEAT);
    let began = Instant::now();
    pty.send(keys).until(keys, shown);
    began.elapsed()
}

/// Goes on reading the screen, as a terminal would.
fn idle(pty: &mut Pty, time: Duration) {
    let deadline = Instant::now() + time;
    while pty.read(deadline).is_ok() {}
}

fn status(pty: &Pty) -> String {
    pty.parser.screen().contents_between(48, 0, 48, 200)
}

fn generation(pty: &Pty) -> Option<u64> {
    status(pty).split_whitespace().nth(2)?.replace(',', "").parse().ok()
}

/// The zoom and position, which end the status line.
fn camera(pty: &Pty) -> Vec<String> {
    status(pty).split_whitespace().rev().take(3).map(str::to_owned).collect()
}

fn cpu_time(pty: &Pty) -> Duration {
    let (id, mut system) = (Pid::from_u32(pty.child.process_id().unwrap()), System::new());
    system.refresh_processes(ProcessesToUpdate::Some(&[id]), true);
    Duration::from_millis(system.process(id).unwrap().accumulated_cpu_time())
}

fn report(name: &str, mut times: Vec<Duration>) {
    times.sort();
    let milliseconds = |index: usize| times[index].as_secs_f64() * 1000.0;
    println!("{name:<44} {:>6.1} ms {:>6.1} ms", milliseconds(times.len() / 2), milliseconds(times.len() - 1));
}
