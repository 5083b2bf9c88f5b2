//! Takes the census of small soups, thousands a second.
//!
//! A [`Symmetry`] makes a soup from a seed, and a [`Searcher`] says what it leaves. The objects are always those of
//! [a census](crate::analysis::Analyzer::census), which takes over any soup that the fast path cannot prove to have
//! settled. A [`Search`] runs soups on all cores, and counts what they leave in a [`Haul`].
//!
//! ```
//! use life_core::search::{Plan, Request, Search, SearchError, Soups};
//! use life_core::{Control, Rule};
//!
//! let request = Request { root: Some("demo".to_owned()), plan: Some(Plan::whole(5)), ..Request::default() };
//! let search = Search::<SearchError>::new(&Rule::LIFE, &request, Soups::Seeds(None), None)?;
//! let (haul, ended) = search.run(&Control::default(), |_| Ok(()));
//! ended?;
//! assert_eq!(haul.objects["xq4_27deee6"].samples[0].seed, "demo4");
//! # Ok::<(), SearchError>(())
//! ```

mod batch;
mod codes;
mod driver;
mod growth;
mod haul;
mod long_range;
mod outcome;
mod request;
mod searcher;
mod slow_path;
mod symmetry;

pub use self::driver::Search;
pub use self::haul::{Conflict, Haul, Lifespan, Plan, Sample, Seeds, Settings, Tally};
pub use self::outcome::{Outcome, SoupLimit};
pub use self::request::{GivenSoup, GivenSoups, Mismatch, Request, SearchError, Soups, random_root};
pub use self::searcher::Searcher;
pub use self::symmetry::{ParseSymmetryError, Symmetry};
