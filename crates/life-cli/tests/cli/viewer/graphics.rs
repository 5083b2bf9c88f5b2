//! What the viewer asks the terminal, and what it does with the replies.

use super::pty::{ATTRIBUTES, KITTY, PLAIN, Pty, SIXEL};
use crate::support::Sandbox;

const KITTY_IMAGE: &str = "\x1b_Ga=T";
const SIXEL_IMAGE: &str = "\x1bP0;1q";

fn answering(answer: &'static str, sandbox: &Sandbox, script: &str) -> Pty {
    let mut pty = sandbox.shell(script);
    pty.answer = answer;
    pty
}

impl Pty {
    #[track_caller]
    fn receive(&mut self, text: &str) -> &mut Self {
        self.until(text, |pty| pty.count_from(0, text) > 0)
    }
}

#[test]
fn the_flag_beats_the_setting_which_beats_the_terminals_word() {
    let sandbox = Sandbox::new();
    sandbox.write("sixel.toml", "graphics = 'sixel'");
    for (answer, args, image) in [
        (KITTY, "", KITTY_IMAGE),
        (SIXEL, "", SIXEL_IMAGE),
        (KITTY, "--config sixel.toml", SIXEL_IMAGE),
        (PLAIN, "--config sixel.toml --graphics kitty", KITTY_IMAGE),
    ] {
        let mut pty = answering(answer, &sandbox, &format!("exec $0 --paused {args}"));
        pty.receive(image).see("16:1").quit();
        pty.assert_restored();
        let images = pty.count_from(0, KITTY_IMAGE) + pty.count_from(0, SIXEL_IMAGE);
        assert_eq!(images, pty.count_from(0, image), "{args}");
        assert_eq!(pty.count_from(0, "a=d,d=A,q=2\x1b\\\x1b[?2004l"), usize::from(image == KITTY_IMAGE), "{args}");
    }
}

#[test]
fn where_pixels_cannot_work_or_are_not_wanted_nothing_is_asked() {
    let sandbox = Sandbox::new();
    for script in [
        "$0 --graphics off",
        "TERM=linux $0",
        "TERM=tmux-256color $0",
        "TMUX=1 $0",
        "ZELLIJ=0 $0",
        "NO_COLOR=1 $0",
        "TERM=screen $0 --graphics kitty",
    ] {
        let mut pty = answering(KITTY, &sandbox, script);
        pty.see("██").quit();
        assert_eq!(pty.count_from(0, ATTRIBUTES) + pty.count_from(0, "\x1b_"), 0, "{script}");
    }
}

#[test]
fn the_viewer_works_before_the_reply_comes_and_takes_none_of_it_for_keys() {
    let sandbox = Sandbox::new();
    let mut pty = answering("", &sandbox, "exec $0 --paused");
    pty.see("██").send("\r").see("generation 1").send("g").see("Go to");
    pty.send("\x1b]11;rgb:0000/0000/0000\x1b\\4\x1b_Gi=1;O").see(": 4").send("K\x1b\\2").send(PLAIN).send(PLAIN);
    pty.receive(KITTY_IMAGE).answer = PLAIN;
    pty.send("\r").see("generation 42").quit();
}

#[test]
fn a_reply_that_comes_after_the_quit_does_not_reach_the_shell() {
    let sandbox = Sandbox::new();
    let mut pty = answering(PLAIN, &sandbox, "$0 --paused; echo ended; read line; echo \"read <$line>\"");
    pty.until("the first answers", |pty| pty.count_from(0, ATTRIBUTES) == 2).answer = "";
    pty.send("\r").until("a question", |pty| pty.count_from(0, ATTRIBUTES) > 2);
    pty.send("q").until("the main screen", |pty| !pty.parser.screen().alternate_screen());
    let owed = pty.count_from(0, ATTRIBUTES) - 2;
    pty.send(&PLAIN.repeat(owed)).see("ended").send("mine\r").see("read <mine>");
}

#[test]
fn a_terminal_that_falls_behind_gets_the_newest_screen_and_none_between() {
    let sandbox = Sandbox::new();
    let mut pty = answering("", &sandbox, "exec $0 --random --size 300 --paused");
    pty.until("the first questions", |pty| pty.count_from(0, ATTRIBUTES) == 2).send(&SIXEL.repeat(2));
    pty.until("a whole image", |pty| pty.count_from(0, SIXEL_IMAGE) > 0 && pty.bytes.ends_with(ATTRIBUTES.as_bytes()));
    let (seen, owed) = (pty.bytes.len(), pty.count_from(0, ATTRIBUTES) - 2);
    // A copy is not held back, and is made only once the steps before it have been.
    pty.send(&"\r".repeat(20)).send("y").receive("\x1b]52;");
    assert_eq!(pty.count_from(seen, SIXEL_IMAGE), 0);
    pty.answer = SIXEL;
    pty.send(&SIXEL.repeat(owed)).see("generation 20").quit();
}

#[test]
fn an_export_has_the_colors_that_render_gives_the_same_theme() {
    let sandbox = Sandbox::new();
    sandbox.viewer("--paused --theme light").send("AEview.png\r").see("Saved").quit();
    sandbox.life("render glider -o rendered.png --theme ember").success();
    let palette = |name| {
        let png = std::fs::read(sandbox.path(name)).unwrap();
        let start = png.windows(4).position(|chunk_type| chunk_type == b"PLTE").unwrap();
        png[start..][..100].to_vec()
    };
    assert_eq!(palette("view.png"), palette("rendered.png"));
}
