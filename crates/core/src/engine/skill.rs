//! The levels between `dusk` and a real search.
//!
//! Even one move ahead, the evaluation is far beyond a beginner. So each step sees a move partly
//! as a shallow search scores it and partly as a beginner would, in shares that vary from turn to
//! turn, as attention does. Chance only picks among moves that look alike in that view.

use rand::Rng;

use super::casual::SquareKind;
use super::level::Level;
use super::query::Query;
use crate::board::{Bitboard, Eval, Position, Square};
use crate::search::Line;

/// One step of the ladder.
#[derive(Clone, Copy)]
pub(super) struct SkillStep {
    /// How far its search looks.
    depth: u8,
    /// The search's share in its view, in percent, before [`SHARE_JITTER`] is added and the sum is
    /// kept between 0 and 100.
    search_share: i32,
}

/// `skill1` to `skill10`. Each should score about 70% against the one before; docs/benchmarks.md
/// has the command that measures this.
const SKILL_STEPS: [SkillStep; 10] = [
    SkillStep { depth: 1, search_share: -50 },
    SkillStep { depth: 1, search_share: 11 },
    SkillStep { depth: 1, search_share: 33 },
    SkillStep { depth: 1, search_share: 50 },
    SkillStep { depth: 1, search_share: 64 },
    SkillStep { depth: 2, search_share: 63 },
    SkillStep { depth: 2, search_share: 80 },
    SkillStep { depth: 3, search_share: 81 },
    SkillStep { depth: 3, search_share: 103 },
    SkillStep { depth: 4, search_share: 107 },
];

/// The most by which the search's share strays on one turn, either way.
const SHARE_JITTER: i32 = 50;

/// The most that chance adds to a move's worth: in the beginner's view, and in the search's.
const MAX_NOISE: [Eval; 2] = [Eval::whole(8), Eval::whole(1)];

impl SkillStep {
    /// The step nearest to `skill`.
    pub(super) fn of(skill: u8) -> SkillStep {
        SKILL_STEPS[usize::from(skill).clamp(1, SKILL_STEPS.len()) - 1]
    }

    /// The search that scores every move, within the limits of `query`.
    pub(super) fn query(self, query: &Query) -> Query {
        Query { level: Some(Level::Depth(self.depth)), best: Query::ALL, ..*query }
    }

    /// The line of that search that this step likes best.
    pub(super) fn pick<'a>(
        self,
        position: Position,
        lines: &'a [Line],
        rng: &mut impl Rng,
    ) -> Option<&'a Line> {
        let share =
            (self.search_share + rng.random_range(-SHARE_JITTER..=SHARE_JITTER)).clamp(0, 100);
        let blend = |views| blend(views, share).units();
        lines.iter().max_by_key(|line| {
            let naive = line.mv.square().map_or(Eval::ZERO, |square| naive(position, square));
            blend([naive, line.verdict.eval()]) + rng.random_range(0..=blend(MAX_NOISE))
        })
    }
}

/// How a move looks to a practised player before any calculation: as to `skill7`, without its search.
pub(super) fn first_impression(position: Position, square: Square, static_eval: Eval) -> Eval {
    blend([naive(position, square), static_eval], SkillStep::of(7).search_share)
}

fn blend([naive, searched]: [Eval; 2], share: i32) -> Eval {
    Eval::from_units(((100 - share) * naive.units() + share * searched.units()) / 100)
}

/// What a beginner thinks a move is worth: a good square, many flips, and no corner handed over.
fn naive(position: Position, square: Square) -> Eval {
    let place = match SquareKind::of(position, square) {
        SquareKind::InsideAnEmptyCorner => -16,
        SquareKind::NextToAnEmptyCorner => -6,
        SquareKind::NextToAnEdge => 1,
        SquareKind::Middle => 2,
        SquareKind::Edge => 3,
        SquareKind::Corner => 30,
    };
    let flips = position.flips(square).len().min(6) as i32;
    let corners = (position.board().play(square).moves() & Bitboard::CORNERS).len() as i32;
    Eval::whole(place + flips - 10 * corners)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::testing::{played, seeded};
    use crate::board::{Move, Verdict};

    /// A line for each legal move, with the score that `score` gives its square.
    fn lines(position: Position, score: impl Fn(Square) -> i32) -> Vec<Line> {
        let line = |square| Line {
            mv: Move::Play(square),
            verdict: Verdict::Estimate(Eval::whole(score(square))),
            pv: vec![Move::Play(square)],
        };
        position.legal_squares().map(line).collect()
    }

    #[test]
    fn no_step_plays_a_move_that_looks_bad_both_to_a_beginner_and_to_its_search() {
        let mut rng = seeded(6);
        for round in 0..2000 {
            let position = played(&mut rng, 10 + round % 40);
            let looks = |square| naive(position, square);
            let Some(best) = position.legal_squares().max_by_key(|&at| looks(at)) else { continue };
            let is_bad = |square| looks(best) - looks(square) > MAX_NOISE[0];
            let lines = lines(position, |square| if is_bad(square) { -2 } else { 0 });
            let picked = SKILL_STEPS[round % 10].pick(position, &lines, &mut rng).unwrap();
            assert!(!is_bad(picked.mv.square().unwrap()), "{position}");
        }
    }

    #[test]
    fn higher_steps_heed_the_search_more() {
        let heeded = [1, 3, 6, 10].map(|skill| {
            let (mut positions, mut rng) = (seeded(7), seeded(8));
            let heeds = |_: &usize| {
                let position = played(&mut positions, 30);
                let best = position.legal_squares().first();
                let lines = lines(position, |square| if Some(square) == best { 6 } else { 0 });
                SkillStep::of(skill).pick(position, &lines, &mut rng).unwrap().mv.square() == best
            };
            (0..300).filter(heeds).count()
        });
        assert!(heeded.is_sorted_by(|low, high| low < high), "{heeded:?}");
    }

    #[test]
    fn skill_levels_print_as_they_parse() {
        for skill in 1..=10 {
            assert_eq!(Level::Skill(skill).to_string().parse(), Ok(Level::Skill(skill)));
        }
        for text in ["skill", "skill0", "skill11", "skill-1"] {
            assert!(text.parse::<Level>().is_err(), "{text}");
        }
    }
}
