//! Searching a game's positions, from the last to the first.

use antumbra_core::board::{Move, Position, Verdict};
use antumbra_core::engine::{Engine, Level, Line, Query, Stop};
use antumbra_core::game::Game;

use super::Review;

/// How deeply to review, and how much.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Plan {
    /// The search of each position. With `best` at [`Query::ALL`], every legal move gets a score.
    pub(crate) query: Query,
    /// The number of opening moves that were given, and are not to be judged.
    pub(crate) skip: usize,
}

impl Plan {
    /// With [`Plan::EXACT_FROM`], this keeps a tournament game to a few seconds.
    const LEVEL: Level = Level::Depth(12);
    const EXACT_FROM: usize = 22;

    /// A review within the query's limits or, if it has none, the standard one.
    pub(crate) fn new(mut query: Query) -> Plan {
        if !query.has_limit() {
            query.level = Some(Plan::LEVEL);
            query.exact_from = query.exact_from.max(Plan::EXACT_FROM);
        }
        Plan { query, skip: 0 }
    }
}

/// What is known about one position of a game.
#[derive(Clone, Debug)]
pub(crate) struct Finding {
    /// The number of turns before it, passes included.
    pub(crate) ply: usize,
    pub(crate) position: Position,
    /// Its score, for the side to move.
    pub(crate) verdict: Verdict,
    /// The best move and the one played, at least, all searched alike and best first. There are
    /// none when the game is over.
    pub(crate) lines: Vec<Line>,
}

impl Finding {
    /// The score of the position, for Black.
    pub(crate) fn for_black(&self) -> Verdict {
        self.position.side_to_move().for_black(self.verdict)
    }

    pub(super) fn line(&self, mv: Move) -> Option<&Line> {
        self.lines.iter().find(|line| line.mv == mv)
    }

    /// The position one turn earlier, where `mv` was the only choice.
    fn before_forced(&self, position: Position, mv: Move) -> Finding {
        let rest = self.lines.first().map_or(&[][..], |line| &line.pv);
        let line = Line::new(mv, -self.verdict, [&[mv], rest].concat());
        Finding { ply: self.ply - 1, position, verdict: line.verdict, lines: vec![line] }
    }
}

/// Reviews a game from its end, so that each search finds the later ones in the table.
///
/// `report` hears of every position as it is settled, the final one first. Once `stop` is
/// raised it hears no more, and the review covers only the moves that were reached.
pub(crate) fn backwards(
    engine: &mut Engine,
    game: &Game,
    plan: &Plan,
    stop: &Stop,
    mut report: impl FnMut(&Finding),
) -> Review {
    let turns = game.turns();
    let first = if plan.skip == 0 { 0 } else { game.turns_before(plan.skip) };

    let mut findings: Vec<Finding> = Vec::new();
    for ply in (first..=turns.len()).rev() {
        let finding = match (turns.get(ply), findings.last()) {
            (Some(turn), Some(next)) if turn.before.legal_squares().len() <= 1 => {
                next.before_forced(turn.before, turn.mv)
            }
            (turn, _) => {
                let position = turn.map_or(game.position(), |turn| turn.before);
                let query = Query { include: turn.map(|turn| turn.mv), ..plan.query };
                search(engine, ply, position, &query, stop)
            }
        };
        if stop.is_raised() {
            break;
        }
        report(&finding);
        findings.push(finding);
    }
    let complete = findings.last().is_some_and(|finding| finding.ply == first);
    findings.reverse();
    Review::new(game.clone(), findings, complete, engine.book())
}

fn search(
    engine: &mut Engine,
    ply: usize,
    position: Position,
    query: &Query,
    stop: &Stop,
) -> Finding {
    let mut found = engine.analyze(position, query, stop, |_| {});
    let wanted = query.best.min(position.legal_squares().len());
    let scored = |mv| found.lines.iter().any(|line| line.mv == mv);
    if found.lines.len() < wanted || !query.include.is_none_or(scored) {
        // A tiny limit can end a search before it has compared the moves even once.
        let glance = Query { best: Query::ALL, ..Query::at(Level::Depth(1)) };
        found = engine.analyze(position, &glance, stop, |_| {});
    }
    Finding { ply, position, verdict: found.verdict, lines: found.lines }
}

#[cfg(test)]
mod tests {
    use super::*;
    use antumbra_core::engine::Options;

    #[test]
    fn a_stopped_review_keeps_the_end_of_the_game_and_reports_no_more() {
        let game = antumbra_core::record::parse("f5d6c3d3c4f4").unwrap().game;
        let mut engine = Engine::new(&Options { hash_mb: 1, ..Options::default() }).unwrap();
        let (plan, stop, mut heard) = (Plan::new(Query::at(Level::Depth(1))), Stop::new(), vec![]);
        let review = backwards(&mut engine, &game, &plan, &stop, |finding| {
            heard.push(finding.ply);
            if finding.ply == 4 {
                stop.raise();
            }
        });
        assert_eq!(heard, [6, 5, 4]);
        assert_eq!(Vec::from_iter(review.moves.iter().map(|judged| judged.number)), [5, 6]);
        assert!(!review.complete);
    }
}
