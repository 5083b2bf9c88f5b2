//! Sixel graphics, as in chapter 14 of the VT330/VT340 programmer's manual.
//!
//! An image is sent in bands of six rows. Each color is one pass over a band, with a character for each column: 63 plus
//! six bits, the lowest for the top row. The crates that write this take RGBA and choose a palette anew for each image,
//! where ours has one already.

use std::io::{self, Write};

use life_core::Bitmap;

const BAND: usize = 6;

/// `!` and a count are shorter than this many equal characters.
const SHORTEST_RUN: usize = 4;

/// Shows the bitmap at the cursor. Its clear pixels leave the screen as it is.
pub fn show(bitmap: &Bitmap, out: &mut Vec<u8>) -> io::Result<()> {
    let (width, height) = (bitmap.width(), bitmap.height());
    // The second parameter spares pixels that no pass sets, and the first two after the quote make pixels square.
    write!(out, "\x1bP0;1q\"1;1;{width};{height}")?;
    let colors = &bitmap.palette()[1..];
    for (register, color) in colors.iter().enumerate() {
        let [red, green, blue] = color.0.map(|channel| (u32::from(channel) * 100 + 127) / 255);
        write!(out, "#{register};2;{red};{green};{blue}")?;
    }
    let mut passes = vec![0_u8; bitmap.palette().len() * width];
    for (index, band) in bitmap.pixels().chunks(BAND * width).enumerate() {
        if index > 0 {
            out.push(b'-');
        }
        separate_inks(band, width, &mut passes);
        let used = passes.chunks(width).skip(1).enumerate().filter(|(_, pass)| pass.iter().any(|&bits| bits != 0));
        for (register, pass) in used {
            write!(out, "#{register}")?;
            write_pass(pass, out)?;
            out.push(b'$');
        }
    }
    write!(out, "\x1b\\")
}

/// Sets, for each ink and column, the bits of the rows that its pass draws.
fn separate_inks(band: &[u8], width: usize, passes: &mut [u8]) {
    passes.fill(0);
    for (row, inks) in band.chunks(width).enumerate() {
        for (x, &ink) in inks.iter().enumerate() {
            passes[usize::from(ink) * width + x] |= 1 << row;
        }
    }
    // The first color is the commonest. It goes under all the others, which makes it a few long runs.
    let (clear, colors) = passes.split_at_mut(width);
    let all_rows = (1 << (band.len() / width)) - 1;
    colors.iter_mut().zip(clear).for_each(|(first, clear)| *first = all_rows & !*clear);
}

fn write_pass(pass: &[u8], out: &mut Vec<u8>) -> io::Result<()> {
    let length = pass.iter().rposition(|&bits| bits != 0).map_or(0, |last| last + 1);
    for run in pass[..length].chunk_by(u8::eq) {
        let character = b'?' + run[0];
        if run.len() < SHORTEST_RUN {
            out.extend(std::iter::repeat_n(character, run.len()));
        } else {
            write!(out, "!{}", run.len())?;
            out.push(character);
        }
    }
    Ok(())
}
