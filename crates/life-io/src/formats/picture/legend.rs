//! Decides which of a picture's symbols are live.

use std::collections::BTreeMap;

use super::cells::{GAP, Separator};

/// Symbols with little ink. Beside any other symbol, they are dead.
const FAINT: &str = ".-_,'`~·∙⋅…□▢◻☐░○◦";
/// The pairs of a dead and a live symbol, neither of them faint, that leave no doubt.
const CERTAIN_PAIRS: [(char, char); 5] = [('0', '1'), ('b', 'o'), ('B', 'O'), ('F', 'T'), ('f', 't')];
/// Plaintext files mix these freely.
const PLAINTEXT_LIVE: &str = "Oo*";

pub(super) fn is_faint(symbol: char) -> bool {
    FAINT.contains(symbol)
}

/// Whether people draw cells with this symbol more often than they write titles with it.
pub(super) fn is_customary(symbol: char) -> bool {
    is_faint(symbol) || "01Oo*Xx#@+█■●⬛⬜".contains(symbol)
}

/// How often each symbol occurs in a picture.
pub(super) struct Tally {
    ascii: [u64; 128],
    others: BTreeMap<char, u64>,
}

impl Tally {
    pub(super) fn new() -> Self {
        Self { ascii: [0; 128], others: BTreeMap::new() }
    }

    /// Counts the symbols of a row, and gives its width.
    pub(super) fn add_row(&mut self, row: &str, separator: Separator) -> usize {
        if !separator.has_byte_cells(row) {
            let mut width = 0;
            separator.for_each_cell(row, |_, symbol| {
                self.add(symbol);
                width += 1;
            });
            return width;
        }
        // A row has few symbols, and a vectorized search for each is much faster than counting byte by byte.
        let (mut counted, mut rest) = ([false; 128], row.len());
        for byte in row.bytes() {
            if !std::mem::replace(&mut counted[usize::from(byte)], true) {
                let count = memchr::memchr_iter(byte, row.as_bytes()).count();
                self.ascii[usize::from(byte)] += count as u64;
                rest -= count;
            }
            if rest == 0 {
                break;
            }
        }
        row.len()
    }

    fn add(&mut self, symbol: char) {
        match self.ascii.get_mut(symbol as usize) {
            Some(count) => *count += 1,
            None => *self.others.entry(symbol).or_default() += 1,
        }
    }

    pub(super) fn count(&self, symbol: char) -> u64 {
        self.ascii.get(symbol as usize).or_else(|| self.others.get(&symbol)).copied().unwrap_or(0)
    }

    /// The symbols that show, the commonest first.
    pub(super) fn visible(&self) -> Vec<char> {
        let all = ('\0'..='\x7f').chain(self.others.keys().copied());
        let mut symbols: Vec<_> = all.filter(|&symbol| symbol != GAP && self.count(symbol) > 0).collect();
        symbols.sort_by_key(|&symbol| std::cmp::Reverse((self.count(symbol), is_customary(symbol))));
        symbols
    }
}

/// What a picture's symbols mean.
pub(super) struct Legend {
    pub(super) live: Vec<char>,
    /// The commonest dead symbol that shows.
    pub(super) dead: Option<char>,
}

/// Why a picture's symbols have no meaning.
pub(super) enum Unreadable {
    ThirdSymbol { found: char, others: [char; 2] },
    UnknownSymbols([char; 2]),
}

impl Legend {
    /// Plaintext, known by its comments, may mix its live symbols even where it has no dead cell.
    pub(super) fn of(tally: &Tally, is_plaintext: bool) -> Result<Self, Unreadable> {
        let (faint, bold): (Vec<char>, Vec<char>) = tally.visible().into_iter().partition(|&symbol| is_faint(symbol));
        let has_dead_cells = !faint.is_empty() || tally.count(GAP) > 0;
        let certain = |live: &[char]| Ok(Self { live: live.to_vec(), dead: faint.first().copied() });
        match (&faint[..], &bold[..]) {
            (&[common, rare], []) => Self::of_pair(common, rare),
            ([], ['0']) if !has_dead_cells => Ok(Self { live: Vec::new(), dead: Some('0') }),
            (_, [] | [_]) => certain(&bold),
            _ if (has_dead_cells || is_plaintext) && are_synonyms(&bold) => certain(&bold),
            ([], &[common, rare]) => Self::of_pair(common, rare),
            (_, [.., rarest]) => {
                let others = faint.first().map_or([bold[0], bold[1]], |&dead| [dead, bold[0]]);
                Err(Unreadable::ThirdSymbol { found: *rarest, others })
            }
        }
    }

    /// Sets bit `i` of `words[w]` if cell `64 * w + i` of the row is live.
    pub(super) fn set_live_bits(&self, row: &str, separator: Separator, words: &mut [u64]) {
        if !separator.has_byte_cells(row) {
            let mut column = 0;
            return separator.for_each_cell(row, |_, symbol| {
                words[column / 64] |= u64::from(self.live.contains(&symbol)) << (column % 64);
                column += 1;
            });
        }
        for live in self.live.iter().filter_map(|&symbol| u8::try_from(symbol).ok()) {
            for (word, cells) in words.iter_mut().zip(row.as_bytes().chunks(64)) {
                *word |= cells.iter().rev().fold(0, |bits, &cell| bits << 1 | u64::from(cell == live));
            }
        }
    }

    fn of_pair(one: char, other: char) -> Result<Self, Unreadable> {
        let pair = [(one, other), (other, one)].into_iter().find(|pair| CERTAIN_PAIRS.contains(pair));
        let (dead, live) = pair.ok_or(Unreadable::UnknownSymbols([one, other]))?;
        Ok(Self { live: vec![live], dead: Some(dead) })
    }
}

fn are_synonyms(symbols: &[char]) -> bool {
    symbols.iter().all(|&symbol| PLAINTEXT_LIVE.contains(symbol))
        || symbols.iter().all(|symbol| symbol.eq_ignore_ascii_case(&symbols[0]))
}
