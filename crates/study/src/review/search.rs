//! Searching a game's positions, from the last to the first.

use antumbra_core::board::Position;
use antumbra_core::engine::{Engine, Level, Query, Stop};
use antumbra_core::game::Game;

use super::game::Review;
use super::position::ReviewedPosition;
use super::research::Research;

/// The standard review's depth and exact empties, which keep a game to a few seconds.
const STANDARD_LEVEL: Level = Level::Depth(12);
const STANDARD_EXACT_FROM: usize = 22;

/// How deeply to review a game, and from which move.
///
/// The default is the standard review, the one that `antumbra review` runs with no options.
#[derive(Clone, Copy, Debug)]
pub struct ReviewOptions {
    query: Query,
    skipped_moves: usize,
}

impl ReviewOptions {
    /// Searches each position within the query's limits or, if it has none, as the standard
    /// review does. With [`Query::best`] at [`Query::ALL`], every legal move gets a score.
    /// [`Query::win_loss_draw`] is ignored, since a loss needs margins.
    pub fn new(query: Query) -> ReviewOptions {
        let mut query = Query { win_loss_draw: false, ..query };
        if !query.has_limit() {
            query.level = Some(STANDARD_LEVEL);
            query.exact_from = query.exact_from.max(STANDARD_EXACT_FROM);
        }
        ReviewOptions { query, skipped_moves: 0 }
    }

    /// Leaves out the first `moves` moves, such as the eight of an XOT opening. Passes are not
    /// counted.
    #[must_use]
    pub fn skip(self, moves: usize) -> ReviewOptions {
        ReviewOptions { skipped_moves: moves, ..self }
    }

    /// The first search of each position.
    #[doc(hidden)]
    pub fn query(&self) -> Query {
        self.query
    }
}

impl Default for ReviewOptions {
    fn default() -> ReviewOptions {
        ReviewOptions::new(Query::default())
    }
}

/// Reviews a game, finished or not. The call blocks.
///
/// It works back from the last position, so that each search finds the later ones in the
/// transposition table. Estimates therefore depend on the engine's earlier searches, unless
/// [`Engine::forget`] is called first.
///
/// Where the next position's score contradicts a search, the position is searched again, harder,
/// unless the query limits time or nodes.
///
/// `progress` is called with each position once it is scored, the last position first. After
/// `stop` is raised it is not called again, and the review holds only the moves that were reached.
pub fn analyze(
    engine: &mut Engine,
    game: &Game,
    options: &ReviewOptions,
    stop: &Stop,
    mut progress: impl FnMut(&ReviewedPosition),
) -> Review {
    let turns = game.turns();
    let first = match options.skipped_moves {
        0 => 0,
        moves => game.turns_before(moves),
    };

    let mut positions: Vec<ReviewedPosition> = Vec::new();
    for ply in (first..=turns.len()).rev() {
        let reviewed = match (turns.get(ply), positions.last()) {
            (Some(turn), Some(next)) if turn.before.legal_squares().len() <= 1 => {
                next.before_forced(turn.before, turn.mv)
            }
            (turn, next) => {
                let position = turn.map_or(game.position(), |turn| turn.before);
                let query = Query { include: turn.map(|turn| turn.mv), ..options.query };
                let mut search = |query: &Query| search(engine, ply, position, query, stop);
                let found = search(&query);
                match turn.zip(next) {
                    Some((turn, next)) => {
                        Research { played: turn.mv, next }.run(found, query, search)
                    }
                    None => found,
                }
            }
        };
        if stop.is_raised() {
            break;
        }
        progress(&reviewed);
        positions.push(reviewed);
    }
    let complete = positions.last().is_some_and(|reviewed| reviewed.ply == first);
    positions.reverse();
    Review::new(game.clone(), positions, complete, engine.book())
}

fn search(
    engine: &mut Engine,
    ply: usize,
    position: Position,
    query: &Query,
    stop: &Stop,
) -> ReviewedPosition {
    let mut analysis = engine.analyze(position, query, stop, |_| {});
    let wanted = query.best.min(position.legal_squares().len());
    let scored = |mv| analysis.lines.iter().any(|line| line.mv == mv);
    if analysis.lines.len() < wanted || !query.include.is_none_or(scored) {
        // A tiny limit can end a search before it has compared the moves even once.
        let fallback = Query { best: Query::ALL, ..Query::at(Level::Depth(1)) };
        analysis = engine.analyze(position, &fallback, stop, |_| {});
    }
    ReviewedPosition { ply, position, verdict: analysis.verdict, lines: analysis.lines }
}

#[cfg(test)]
mod tests {
    use super::*;
    use antumbra_core::engine::Options;

    #[test]
    fn a_stopped_review_keeps_the_end_of_the_game_and_reports_no_more() {
        let game = antumbra_core::record::parse("f5d6c3d3c4f4").unwrap().game;
        let mut engine = Engine::new(&Options { hash_mb: 1, ..Options::default() }).unwrap();
        let (options, stop, mut reported) =
            (ReviewOptions::new(Query::at(Level::Depth(1))), Stop::new(), vec![]);
        let review = analyze(&mut engine, &game, &options, &stop, |reviewed| {
            reported.push(reviewed.ply);
            if reviewed.ply == 4 {
                stop.raise();
            }
        });
        assert_eq!(reported, [6, 5, 4]);
        assert_eq!(Vec::from_iter(review.moves.iter().map(|reviewed| reviewed.number)), [5, 6]);
        assert!(!review.complete);
    }

    #[test]
    fn an_odd_query_still_reviews_every_move_that_is_not_skipped() {
        let game = antumbra_core::record::parse("f5d6c3d3c4f4").unwrap().game;
        let mut engine = Engine::new(&Options { hash_mb: 1, ..Options::default() }).unwrap();
        let odd = Query { best: 0, win_loss_draw: true, ..Query::at(Level::Depth(1)) };
        for query in [odd, Query { nodes: Some(0), ..Query::default() }] {
            for (skipped, left) in [(0, 6), (4, 2), (usize::MAX, 0)] {
                let options = ReviewOptions::new(query).skip(skipped);
                let review = analyze(&mut engine, &game, &options, &Stop::new(), |_| {});
                assert_eq!((review.moves.len(), review.complete), (left, true), "{options:?}");
            }
        }
    }
}
