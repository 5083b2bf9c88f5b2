//! Uses `life_io::image::Theme` as a program written against version 0.1.0 would. `.ci/check-api` checks all the rest.

use std::fmt::Debug;
use std::panic::{RefUnwindSafe, UnwindSafe};

use life_io::image::{Style, Theme};

fn with_its_traits<T: Debug + Copy + Default + Eq + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe>(value: T) -> T {
    value
}

#[test]
fn the_first_two_themes_keep_their_numbers_and_dark_is_the_default() {
    assert_eq!(with_its_traits(Style::default().theme), Theme::Dark);
    assert_eq!((Theme::Dark as u8, Theme::Light as u8), (0, 1));
}
