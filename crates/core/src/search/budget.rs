//! How much time and how many nodes a search may take.

use std::time::Duration;

use crate::game::Clock;

/// On a busy machine, a helper can take about this long to notice that the search is over.
const MIN_PARALLEL_TIME: Duration = Duration::from_millis(12);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Budget {
    /// The search ends here, whatever it is doing.
    pub(crate) deadline: Option<Duration>,
    /// The time that an ordinary move should take. It is looked at between iterations.
    pub(crate) target: Option<Duration>,
    pub(crate) nodes: Option<u64>,
}

impl Budget {
    /// This budget, cut down to one move's share of `clock`. The move `overhead` is the only
    /// reserve: front ends pass the clock as it is.
    pub(crate) fn within(self, clock: &Clock, overhead: Duration, empties: u32) -> Budget {
        // usable = 0.98 * time - overhead
        let usable = |time: Duration| time.saturating_sub(overhead.saturating_add(time / 50));
        let remaining = usable(clock.remaining);
        let moves = moves_to_pay_for(remaining, empties);
        let (target, deadline) = match clock.control.overtime {
            Some(_) if clock.moves_due > 0 => {
                let share = remaining / clock.moves_due.min(empties / 2 + 1);
                (share, share.saturating_mul(2).min(remaining.mul_f32(0.5).max(share)))
            }
            Some((period, due)) => {
                let share = (remaining / moves).saturating_add(usable(period) / due.max(1));
                (share, share.saturating_add(remaining / 4))
            }
            None => {
                let share = (remaining / moves).saturating_add(clock.control.increment);
                (share.min(remaining / 3), share.saturating_mul(4).min(remaining / 2))
            }
        };
        let deadline = self.deadline.map_or(deadline, |limit| limit.min(deadline));
        Budget { target: Some(target), deadline: Some(deadline), ..self }
    }

    /// Whether time is too short to risk waiting for other threads.
    pub(super) fn is_hurried(&self) -> bool {
        self.target.or(self.deadline).is_some_and(|time| time < MIN_PARALLEL_TIME)
    }

    /// Whether another iteration is worth starting, given the instability of the best move.
    pub(super) fn allows_more(&self, elapsed: Duration, instability: f32) -> bool {
        // An iteration takes about as long as all those before it.
        self.target.is_none_or(|target| elapsed.div_duration_f32(target) < 0.6 * instability)
    }
}

/// The mover's turns until the ending is solved, and two shares more for the solve. Later moves
/// cost next to nothing.
fn moves_to_pay_for(remaining: Duration, empties: u32) -> u32 {
    // A solve takes about 1 ms at 14 empties, and each further empty doubles that or more.
    let solved_at = 12 + (remaining.as_millis() + 1).ilog2() * 3 / 4;
    empties.saturating_sub(solved_at) / 2 + 3
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::TimeControl;

    const MOVE_OVERHEAD: Duration = Duration::from_millis(60);

    #[test]
    fn only_a_clock_that_is_nearly_out_hurries_the_search() {
        let is_hurried = |millis, empties| {
            let control = TimeControl::new(Duration::from_millis(millis), Duration::ZERO);
            Budget::default().within(&Clock::new(control), MOVE_OVERHEAD, empties).is_hurried()
        };
        assert!(is_hurried(90, 10) && is_hurried(200, 50));
        assert!(!is_hurried(200, 10) && !is_hurried(1000, 50) && !Budget::default().is_hurried());
    }

    #[test]
    fn the_move_overhead_is_never_planned_for() {
        for millis in (10..2000).step_by(10) {
            let time = Duration::from_millis(millis);
            let clock = Clock::new(TimeControl::new(time, Duration::from_secs(5)));
            let deadline = Budget::default().within(&clock, MOVE_OVERHEAD, 30).deadline.unwrap();
            assert!(deadline <= time.saturating_sub(MOVE_OVERHEAD), "{time:?}");
        }
    }

    #[test]
    fn a_player_who_always_runs_to_the_deadline_keeps_time() {
        let secs = Duration::from_secs;
        for control in [
            TimeControl::new(secs(1), Duration::ZERO),
            TimeControl::new(secs(1), secs(10)),
            TimeControl::new(Duration::MAX, Duration::MAX),
            TimeControl::with_overtime(Duration::ZERO, secs(1), 1),
            TimeControl::with_overtime(secs(5), secs(10), 7),
        ] {
            let mut clock = Clock::new(control);
            for empties in (1..=60).rev().step_by(2) {
                let deadline =
                    Budget::default().within(&clock, MOVE_OVERHEAD, empties).deadline.unwrap();
                assert!(deadline < clock.available(), "{clock:?}");
                assert!(clock.spend(deadline));
            }
        }
    }
}
