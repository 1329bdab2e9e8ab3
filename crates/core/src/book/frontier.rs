//! Where a book should grow next: along the lines that cost each side least.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet, VecDeque};

use super::graph::Graph;
use super::{Error, names};
use crate::board::{Board, Eval};

/// The price of one more move. The less it is, the deeper and narrower the book.
const MOVE: Eval = Eval::whole(1).percent(35);
/// The weight of the smaller of the two sides' losses, in hundredths. It is above the other's,
/// since in the games that matter most, one side plays from the book.
const BETTER_SIDE: i32 = 150;
/// People play a line that has a name though it is inferior, so its losses count for less.
const NAMED: i32 = 40;
/// Finding the frontier visits the book, so each visit yields work in proportion to its size.
const VISITS_FOR_EACH: usize = 128;

/// A line of play, as far as its cost goes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Path {
    cost: Eval,
    end: Board,
    /// What the side to move has given away on it, and what the other side has.
    losses: [Eval; 2],
    moves: i32,
}

impl Path {
    fn then(self, end: Board, loss: Eval) -> Path {
        let (own, other, moves) = (self.losses[0] + loss, self.losses[1], self.moves + 1);
        let cost = own.max(other) + own.min(other).percent(BETTER_SIDE) + MOVE.times(moves);
        Path { cost, end, losses: [other, own], moves }
    }
}

/// The cheapest positions from `root` that are missing or need a search: at least `least`, if
/// there are so many. Proven values are left alone.
pub(super) fn frontier(
    book: &impl Graph,
    root: Board,
    least: usize,
) -> Result<VecDeque<Board>, Error> {
    let start = Path { cost: Eval::ZERO, end: root, losses: [Eval::ZERO; 2], moves: 0 };
    let mut paths = BinaryHeap::from([Reverse(start)]);
    let (mut seen, mut found) = (HashSet::new(), VecDeque::new());
    while found.len() < least.max(seen.len() / VISITS_FOR_EACH)
        && let Some(Reverse(path)) = paths.pop()
    {
        if !seen.insert(path.end.canonical().0) {
            continue;
        }
        let Some(entry) = book.entry(path.end)? else {
            found.push_back(path.end);
            continue;
        };
        let options = book.options(path.end, entry.leaf)?;
        found.extend(options.needs_search.then_some(path.end));
        let best = options.value().unwrap_or(entry.value).score();
        for option in options.known.iter().filter(|option| is_open(option)) {
            let weight = if names::is_on_a_line(option.next) { NAMED } else { 100 };
            let loss = (best - option.value.score()).percent(weight);
            paths.push(Reverse(path.then(option.next, loss)));
        }
    }
    Ok(found)
}

/// Whether more searching could change a move's value.
pub(super) fn is_open(option: &super::graph::Known) -> bool {
    !option.value.is_proven() && !option.next.is_over()
}
