//! From a level and limits to the plan of a search.

use super::{Level, Query};
use crate::board::Position;
use crate::search::{Budget, Plan};

/// About a second of one thread's midgame search.
const ECLIPSE_NODES: u64 = 6_000_000;
const ECLIPSE_EXACT_FROM: usize = 20;

pub(super) fn plan(query: &Query, position: Position) -> Plan {
    let empties = position.empties().len();
    let mut budget = Budget { deadline: query.move_time, target: None, nodes: query.nodes };
    let depth = match query.level {
        Some(Level::Depth(depth)) => depth.clamp(1, 60).into(),
        None if query.has_limit() => Plan::UNLIMITED,
        _ => {
            if empties > ECLIPSE_EXACT_FROM.max(query.exact_from) {
                budget.nodes =
                    Some(query.nodes.map_or(ECLIPSE_NODES, |nodes| nodes.min(ECLIPSE_NODES)));
            }
            Plan::UNLIMITED
        }
    };
    Plan {
        depth,
        exact_from: query.exact_from.min(64) as u32,
        best: query.best.max(1),
        include: query.include,
        win_loss_draw: query.win_loss_draw,
        budget: query.clock.map_or(budget, |clock| budget.within(&clock, empties as u32)),
    }
}
