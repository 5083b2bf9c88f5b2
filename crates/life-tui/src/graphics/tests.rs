//! Decodes what the encoders write, as a terminal would.

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use life_core::Bitmap;
use life_core::theme::Rgb;
use ratatui::layout::{Position, Size};

use super::reply::Reply;
use super::{Abilities, Protocol, Support, kitty, sixel};
use crate::{Graphics, Settings};

/// Rows of pixels, of which the clear ones are `None`.
pub type Image = Vec<Vec<Option<Rgb>>>;

pub fn image_of(bitmap: &Bitmap) -> Image {
    let color = |&ink: &u8| (ink != Bitmap::CLEAR).then(|| bitmap.palette()[usize::from(ink)]);
    (0..bitmap.height()).map(|y| bitmap.row(y).iter().map(color).collect()).collect()
}

/// Sixel colors are whole percentages.
#[track_caller]
pub fn assert_alike(shown: &Image, expected: &Image, case: &str) {
    assert_eq!((shown.len(), shown[0].len()), (expected.len(), expected[0].len()), "{case}");
    for (index, (shown, expected)) in shown.iter().flatten().zip(expected.iter().flatten()).enumerate() {
        let is_near = shown.zip(*expected).is_some_and(|(shown, expected)| shown.distance(expected) <= 6);
        assert!(shown == expected || is_near, "{case}, pixel {index}: {shown:?} for {expected:?}");
    }
}

fn numbers(text: &str) -> Vec<usize> {
    text.split(';').filter_map(|number| number.parse().ok()).collect()
}

/// From what lies between `ESC P` and the terminator.
fn decode_sixel(text: &str, registers: usize) -> Image {
    let mut rest = text.strip_prefix("0;1q").expect("clear pixels are spared");
    let (mut image, mut palette) = (Image::new(), vec![None; registers]);
    let (mut x, mut y, mut register, mut repeats) = (0, 0, 0, 1);
    while let Some(command) = rest.bytes().next() {
        let after = rest[1..].trim_start_matches(|digit: char| digit.is_ascii_digit() || digit == ';');
        match (command, &numbers(&rest[1..rest.len() - after.len()])[..]) {
            (b'"', &[1, 1, width, height]) => image = vec![vec![None; width]; height],
            (b'#', &[number, 2, red, green, blue]) => {
                palette[number] = Some(Rgb([red, green, blue].map(|percent| ((percent * 255 + 50) / 100) as u8)));
            }
            (b'#', &[number]) => register = number,
            (b'!', &[count]) => repeats = count,
            (b'$', []) => x = 0,
            (b'-', []) => (x, y) = (0, y + 6),
            (b'?'..=b'~', []) => {
                for row in (0..6).filter(|row| (command - b'?') >> row & 1 == 1) {
                    image[y + row][x..x + repeats].fill(Some(palette[register].unwrap()));
                }
                (x, repeats) = (x + repeats, 1);
            }
            other => panic!("{other:?}"),
        }
        rest = after;
    }
    image
}

fn decode_png(bytes: Vec<u8>) -> Image {
    let mut decoder = png::Decoder::new(std::io::Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut rgba = vec![0; reader.output_buffer_size().unwrap()];
    let line = reader.next_frame(&mut rgba).unwrap().line_size;
    let pixel = |&[red, green, blue, alpha]: &[u8; 4]| (alpha == 255).then_some(Rgb([red, green, blue]));
    rgba.chunks(line).map(|row| row.as_chunks().0.iter().map(pixel).collect()).collect()
}

/// A terminal with both protocols. Text erases sixels, and sixels erase text even where they are clear.
pub struct Emulator {
    pub text: vt100::Parser,
    character: Size,
    registers: usize,
    sixels: Image,
    kitty_images: BTreeMap<u32, (Position, Image)>,
    /// The keys and the payload of an image of which more chunks are to come.
    upload: (BTreeMap<String, String>, String),
}

impl Emulator {
    pub fn new(screen: Size, character: Size, registers: usize) -> Self {
        let sixels = vec![
            vec![None; usize::from(screen.width * character.width)];
            usize::from(screen.height * character.height)
        ];
        let text = vt100::Parser::new(screen.height, screen.width, 0);
        Self { text, character, registers, sixels, kitty_images: BTreeMap::new(), upload: Default::default() }
    }

    pub fn process(&mut self, bytes: &[u8]) {
        for sequence in str::from_utf8(bytes).unwrap().split('\x1b').skip(1) {
            if let Some(command) = sequence.strip_prefix("_G") {
                self.kitty_command(command);
            } else if let Some(data) = sequence.strip_prefix('P') {
                self.draw_sixel(&decode_sixel(data, self.registers));
            } else if sequence != "\\" {
                self.write(sequence);
            }
        }
    }

    pub fn pixels(&self) -> Image {
        let mut screen = self.sixels.clone();
        self.kitty_images.values().for_each(|(at, image)| paste(image, *at, self.character, &mut screen));
        screen
    }

    fn cursor(&self) -> Position {
        let (y, x) = self.text.screen().cursor_position();
        Position::new(x, y)
    }

    /// A control sequence, and the text after it.
    fn write(&mut self, sequence: &str) {
        let (control, text) =
            sequence.split_at(sequence.find(|letter: char| letter.is_ascii_alphabetic()).unwrap() + 1);
        self.text.process(format!("\x1b{control}").as_bytes());
        if control == "[2J" {
            self.sixels.iter_mut().for_each(|row| row.fill(None));
        }
        let (Position { x, y }, Size { width, height }) = (self.cursor(), self.character);
        self.text.process(text.as_bytes());
        for row in &mut self.sixels[usize::from(y * height)..][..height.into()] {
            row[usize::from(x * width)..][..text.chars().count() * usize::from(width)].fill(None);
        }
    }

    fn draw_sixel(&mut self, image: &Image) {
        let (at, Size { width, height }) = (self.cursor(), self.character);
        assert!(image.len().max(image[0].len()) <= 1000, "too large for xterm");
        paste(image, at, self.character, &mut self.sixels);
        let (columns, rows) = (image[0].len() as u16 / width, image.len() as u16 / height);
        assert!(at.y + rows < self.text.screen().size().0, "it scrolls the screen");
        (at.y..at.y + rows)
            .for_each(|y| self.text.process(format!("\x1b[{};{}H\x1b[{columns}X", y + 1, at.x + 1).as_bytes()));
    }

    fn kitty_command(&mut self, command: &str) {
        let (control, chunk) = command.split_once(';').unwrap_or((command, ""));
        assert!(control.contains("q=2") && chunk.len() <= 4096 && chunk.len() % 4 == 0, "{control}");
        let pairs = control.split(',').map(|pair| pair.split_once('=').unwrap());
        self.upload.0.extend(pairs.map(|(key, value)| (key.into(), value.into())));
        self.upload.1 += chunk;
        if control.ends_with("m=1") {
            return;
        }
        let (keys, payload) = std::mem::take(&mut self.upload);
        let number = |key: &str| keys[key].parse::<u32>().unwrap();
        match (&*keys["a"], keys.get("d").map(String::as_str)) {
            ("d", Some("A")) => self.kitty_images.clear(),
            ("d", Some("I")) => _ = self.kitty_images.remove(&number("i")),
            ("T", None) => {
                let image = decode_png(BASE64_STANDARD.decode(payload).unwrap());
                let size =
                    (number("c") * u32::from(self.character.width), number("r") * u32::from(self.character.height));
                assert_eq!((image[0].len() as u32, image.len() as u32), size, "it would be scaled");
                self.kitty_images.insert(number("i"), (self.cursor(), image));
            }
            other => panic!("{other:?}"),
        }
    }
}

fn paste(image: &Image, at: Position, character: Size, screen: &mut Image) {
    for (row, under) in image.iter().zip(&mut screen[usize::from(at.y * character.height)..]) {
        let under = &mut under[usize::from(at.x * character.width)..][..row.len()];
        under.iter_mut().zip(row).for_each(|(under, pixel)| *under = pixel.or(*under));
    }
}

/// Runs of one to nine pixels, clear ones among them.
fn noise(width: usize, height: usize, colors: u8) -> Bitmap {
    let mut bitmap = Bitmap::clear(width, height);
    (0..colors).for_each(|index| _ = bitmap.ink(Rgb([index, index.wrapping_mul(83), 255 - index])));
    let random = std::iter::successors(Some(7_u64), |seed| Some(seed.wrapping_mul(0x5851_f42d_4c95_7f2d) + 1));
    let run =
        |seed: u64| std::iter::repeat_n(((seed >> 40) % (u64::from(colors) + 1)) as u8, 1 + (seed >> 56) as usize % 9);
    let mut inks = random.flat_map(run);
    (0..height).for_each(|y| bitmap.row_mut(y).fill_with(|| inks.next().unwrap()));
    bitmap
}

#[test]
fn both_encoders_are_decoded_to_the_bitmap() {
    for (width, height, colors) in [(1, 1, 1), (7, 5, 1), (9, 6, 3), (40, 13, 16), (300, 100, 255)] {
        let (bitmap, character) = (noise(width, height, colors), Size::new(width as u16, height as u16));
        let (mut as_kitty, mut as_sixel) = (Vec::new(), Vec::new());
        kitty::show(&bitmap, 5, Size::new(1, 1), &mut as_kitty).unwrap();
        sixel::show(&bitmap, &mut as_sixel).unwrap();
        for bytes in [as_kitty, as_sixel] {
            let mut terminal = Emulator::new(Size::new(1, 2), character, colors.into());
            terminal.process(&bytes);
            assert_alike(&terminal.pixels()[..height].to_vec(), &image_of(&bitmap), &format!("{width}×{height}"));
        }
    }
}

#[test]
fn the_rarest_colors_give_way_where_there_are_too_many() {
    let [red, blue, dark_red] = [[255, 0, 0], [0, 0, 255], [200, 0, 0]].map(Rgb);
    let mut bitmap = Bitmap::clear(7, 1);
    for (columns, color) in [(0..1, dark_red), (1..3, red), (3..6, blue)] {
        let ink = bitmap.ink(color);
        bitmap.fill((columns, 0..1), ink);
    }
    let expected = [[Some(red); 3].to_vec(), [Some(blue); 3].to_vec(), vec![None]].concat();
    assert_eq!(image_of(&bitmap.cropped((0..7, 0..1), 2)), [expected]);
}

#[test]
fn the_protocol_follows_the_setting_and_then_the_replies() {
    const SIXEL: Reply = Reply::Attributes { has_sixel: true };
    let support = |graphics, replies: &[Reply], window: (u16, u16)| {
        let mut abilities = Abilities::new(&Settings { graphics, ..Settings::default() });
        replies.iter().for_each(|&reply| _ = abilities.note(reply));
        let Support { protocol, character } = abilities.support(Size::new(80, 24), window.into())?;
        Some((protocol, character.width, character.height))
    };
    let sixel = |registers| Protocol::Sixel { registers };
    assert_eq!(support(Graphics::Auto, &[Reply::Attributes { has_sixel: false }], (720, 432)), None);
    assert_eq!(support(Graphics::Auto, &[Reply::HasKitty, SIXEL], (724, 436)), Some((Protocol::Kitty, 9, 18)));
    assert_eq!(support(Graphics::Auto, &[SIXEL], (0, 0)), None);
    let told = [Reply::CharacterSize(Size::new(6, 13)), Reply::Registers(256), SIXEL];
    assert_eq!(support(Graphics::Auto, &told, (720, 432)), Some((sixel(256), 6, 13)));
    assert_eq!(support(Graphics::Off, &told, (720, 432)), None);
    assert_eq!(support(Graphics::Sixel, &[Reply::HasKitty], (0, 0)), Some((sixel(16), 10, 20)));
    assert_eq!(
        support(Graphics::Kitty, &[Reply::CharacterSize(Size::ZERO)], (80, 24)),
        Some((Protocol::Kitty, 10, 20))
    );
}

#[test]
fn a_plain_terminal_is_asked_nothing() {
    let usual = Settings::default;
    assert!(Abilities::new(&usual()).questions().is_some());
    for settings in [
        Settings { graphics: Graphics::Off, ..usual() },
        Settings { ascii: true, ..usual() },
        Settings { color: false, ..usual() },
        Settings { linux_console: true, ..usual() },
    ] {
        assert_eq!(Abilities::new(&settings).questions(), None, "{settings:?}");
    }
}
