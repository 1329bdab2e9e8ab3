//! From a level and limits to the plan of a search.

use super::level::Level;
use super::query::Query;
use crate::board::Position;
use crate::search::{Budget, SearchPlan};

/// About a second of one thread's midgame search.
const ECLIPSE_NODES: u64 = 6_000_000;
const ECLIPSE_EXACT_FROM: usize = 20;
const FORCED_DEPTH: u32 = 6;

pub(super) fn plan(query: &Query, position: Position) -> SearchPlan {
    let empties = position.empties().len();
    let mut budget = Budget { deadline: query.move_time, target: None, nodes: query.nodes };
    let depth = match query.level.map(Level::clamped) {
        Some(Level::Depth(depth)) => depth.into(),
        None if query.has_limit() => SearchPlan::UNLIMITED,
        _ => {
            if empties > ECLIPSE_EXACT_FROM.max(query.exact_from) {
                budget.nodes =
                    Some(query.nodes.map_or(ECLIPSE_NODES, |nodes| nodes.min(ECLIPSE_NODES)));
            }
            SearchPlan::UNLIMITED
        }
    };
    SearchPlan {
        depth,
        extra_depth: 0,
        exact_from: query.exact_from.min(64) as u32,
        best: query.best.max(1),
        include: query.include,
        exclude: position.legal_squares() ^ query.allowed(position),
        win_loss_draw: query.win_loss_draw,
        report_bounds: query.report_bounds,
        budget: query
            .clock
            .map_or(budget, |clock| budget.within(&clock, query.move_overhead, empties as u32)),
    }
}

/// As [`plan`], when only the move is wanted. A forced one is played at once, with a rough score
/// unless the exact one comes cheap.
pub(super) fn plan_for_move(query: &Query, position: Position) -> SearchPlan {
    let plan = plan(query, position);
    let is_cheap = query.clock.is_none() && position.empties().len() <= ECLIPSE_EXACT_FROM;
    if position.legal_squares().len() > 1 || is_cheap {
        return plan;
    }
    SearchPlan { depth: plan.depth.min(FORCED_DEPTH), exact_from: 0, ..plan }
}

#[cfg(test)]
mod tests {
    use std::num::NonZeroUsize;

    use crate::board::testing::{played, seeded};
    use crate::engine::{Engine, Level, Options, Query, Stop};

    fn engine() -> Engine {
        Engine::new(&Options { threads: NonZeroUsize::MIN, hash_mb: 8, ..Options::default() })
            .unwrap()
    }

    #[test]
    fn the_top_level_does_not_solve_the_game_to_play_its_only_move() {
        let mut rng = seeded(14);
        let mut positions = std::iter::repeat_with(|| played(&mut rng, 50));
        let forced = positions.find(|position| position.legal_squares().len() == 1).unwrap();
        let query = Query { nodes: Some(2_000_000), ..Query::at(Level::EXACT) };
        let choice = engine().choose(forced, &query, &Stop::new(), |_| {});
        assert_eq!(choice.mv.square(), forced.legal_squares().first());
        assert!(choice.nodes < 100_000, "{choice:?}");
    }

    #[test]
    fn excluded_squares_are_left_out_unless_no_other_is_legal() {
        let (position, mut engine) = (played(&mut seeded(16), 12), engine());
        let mut lines = |exclude| {
            let query = Query { best: Query::ALL, exclude, ..Query::at(Level::EXACT) };
            let found = engine.analyze(position, &query, &Stop::new(), |_| {});
            Vec::from_iter(found.lines.iter().map(|line| (line.mv, line.verdict)))
        };
        let all = lines(position.legal_squares());
        let rest = lines(all[0].0.square().unwrap().bit());
        assert_eq!((all.len(), rest.len() + 1), (position.legal_squares().len(), all.len()));
        assert!(rest.iter().all(|line| all[1..].contains(line)), "{rest:?}");
    }

    #[test]
    fn every_level_plays_only_the_squares_that_it_is_allowed() {
        let (position, mut engine) = (played(&mut seeded(18), 40), engine());
        for level in [Level::Dawn, Level::Dusk, Level::Skill(3), Level::Depth(4)] {
            for square in position.legal_squares() {
                let query = Query::at(level).only([square]);
                assert_eq!(engine.choose(position, &query, &Stop::new(), |_| {}).mv, square.into());
            }
        }
    }

    #[test]
    fn eclipse_is_bounded_by_nodes_until_it_is_perfect() {
        let mut rng = seeded(15);
        let mut nodes =
            |empties| super::plan(&Query::default(), played(&mut rng, empties)).budget.nodes;
        assert_eq!([nodes(21), nodes(20)], [Some(super::ECLIPSE_NODES), None]);
    }
}
