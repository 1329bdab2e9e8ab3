//! A position of a book as `book show` writes it in JSON.

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Number;

use crate::book_listing::{BookListing, ListedMove};
use crate::json;
use crate::results::Results;
use antumbra_core::board::Verdict;

/// A position and its moves.
#[derive(Serialize, JsonSchema)]
pub struct BookReport {
    position: String,
    name: Option<&'static str>,
    score: Option<Number>,
    moves: Vec<BookMoveReport>,
}

/// A move of the book, or of the games.
#[derive(Serialize, JsonSchema)]
struct BookMoveReport {
    #[serde(rename = "move")]
    mv: String,
    score: Option<Number>,
    exact: bool,
    depth: Option<u32>,
    leaves_book: bool,
    name: Option<&'static str>,
    pv: Vec<String>,
    #[serde(flatten)]
    results: Option<Results>,
}

impl BookReport {
    /// `with_results` adds how each move fared in the listing's games.
    pub fn new(listing: &BookListing, with_results: bool) -> BookReport {
        let discs = |verdict: Verdict| json::discs(verdict.eval());
        let report = |ListedMove { mv, in_book, name, pv, results }| BookMoveReport {
            mv: mv.to_string(),
            score: in_book.map(|known| discs(known.verdict)),
            exact: in_book.is_some_and(|known| known.verdict.exact().is_some()),
            depth: in_book.map(|known| known.depth),
            leaves_book: in_book.is_none_or(|known| known.leaves_book),
            name,
            pv: json::moves(&pv),
            results: with_results.then_some(results),
        };
        BookReport {
            position: listing.position.to_string(),
            name: listing.name,
            score: listing.value.map(discs),
            moves: listing.moves().into_iter().map(report).collect(),
        }
    }
}
