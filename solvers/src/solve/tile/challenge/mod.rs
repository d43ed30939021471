//! Hints and challenges: the placements that every tiling has, and sets of *givens* that only one
//! tiling has.
//!
//! All of it is built on one question to the methods of `list`, which the [`oracle`] asks: which
//! tilings have these givens? The [`sampler`] finds challenges quickly, the search of [`itemsets`] finds
//! them all, and [`confirm`] checks each by itself before it is shown.

mod confirm;
mod fewest;
mod forced;
mod itemsets;
mod listing;
mod oracle;
mod question;
mod sampler;
mod short_search;
#[cfg(test)]
mod tests;

pub(super) use fewest::fewest_givens;
pub(super) use forced::forced;
pub(super) use listing::list;
