//! The kitty graphics protocol: each image is a PNG with a palette, in chunks of base64.

use std::io::{self, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use life_core::Bitmap;
use ratatui::layout::Size;

/// Loads one black pixel and keeps nothing, for the sake of the reply.
pub const QUERY: &str = "\x1b_Gi=1,a=q,s=1,v=1,f=24;AAAA\x1b\\";

/// Deletes the images on screen, and frees their data.
pub const DELETE_ALL: &str = "\x1b_Ga=d,d=A,q=2\x1b\\";

const LONGEST_CHUNK: usize = 4096;

/// Shows the bitmap at the cursor and over so many characters, in place of any earlier image with this id.
pub fn show(bitmap: &Bitmap, id: u32, characters: Size, out: &mut Vec<u8>) -> io::Result<()> {
    let payload = BASE64_STANDARD.encode(bitmap.to_transparent_png()?);
    let chunks = payload.as_bytes().chunks(LONGEST_CHUNK);
    let last = chunks.len() - 1;
    for (index, chunk) in chunks.enumerate() {
        write!(out, "\x1b_G")?;
        if index == 0 {
            // As the image's only placement (p), and without moving the cursor (C). It goes over the text, which shows
            // through its clear pixels: with an image under the text, kitty 0.26 can leave old text on screen.
            write!(out, "a=T,f=100,i={id},p=1,c={},r={},C=1,", characters.width, characters.height)?;
        }
        // Without a reply (q).
        write!(out, "q=2,m={};", u8::from(index < last))?;
        out.extend(chunk);
        write!(out, "\x1b\\")?;
    }
    Ok(())
}

pub fn delete(id: u32, out: &mut Vec<u8>) -> io::Result<()> {
    write!(out, "\x1b_Ga=d,d=I,i={id},q=2\x1b\\")
}
