//! Both clocks, kept by our own measurements and corrected by the controller's readings.

use std::time::Duration;

use crate::protocol::thinker::{LAG, usable};
use antumbra_core::board::Color;
use antumbra_core::engine::{Level, Query};
use antumbra_core::game::{Clock, TimeControl};

/// How far a reading may be above the truth: Quarry rounds to the nearest second.
const ROUNDING: Duration = Duration::from_millis(500);

/// What `time_settings` said.
#[derive(Clone, Copy, Default)]
enum Settings {
    #[default]
    Unsaid,
    Fixed(TimeControl),
    /// `M B 0`. It means no limit, unless a `time_left` shows that it meant this control.
    Doubtful(TimeControl),
}

#[derive(Clone, Copy)]
struct Side {
    clock: Clock,
    /// How far the clock may be above the truth.
    doubt: Duration,
}

#[derive(Default)]
pub(super) struct Clocks {
    settings: Settings,
    sides: [Option<Side>; 2],
}

impl Clocks {
    pub(super) fn set(&mut self, main: Duration, period: Duration, moves: u32) {
        self.settings = match moves {
            _ if period.is_zero() => Settings::Fixed(TimeControl::new(main, Duration::ZERO)),
            0 if main.is_zero() => Settings::Doubtful(TimeControl::with_overtime(main, period, 1)),
            0 => Settings::Doubtful(TimeControl::new(main, period)),
            _ => Settings::Fixed(TimeControl::with_overtime(main, period, moves)),
        };
        self.refill();
    }

    pub(super) fn refill(&mut self) {
        self.sides = match self.settings {
            Settings::Fixed(control) => {
                [Some(Side { clock: Clock::new(control), doubt: Duration::ZERO }); 2]
            }
            Settings::Unsaid | Settings::Doubtful(_) => [None; 2],
        };
    }

    /// Takes a `time_left` reading.
    pub(super) fn correct(&mut self, color: Color, time: Duration, moves_due: u32) {
        if let Settings::Doubtful(control) = self.settings {
            self.settings = Settings::Fixed(control);
            self.refill();
        }
        let side = &mut self.sides[color.index()];
        let mut control = match self.settings {
            Settings::Fixed(control) => control,
            // Overtime of any length may be to come.
            _ if time.is_zero() => return *side = None,
            _ => TimeControl::new(time, Duration::ZERO),
        };
        if moves_due > 0 {
            control.overtime.get_or_insert((time, moves_due));
        }
        // A control with no main time has none to report: it is in a fresh period.
        let (time, moves_due) = match control.overtime {
            Some((period, moves)) if moves_due == 0 && control.main.is_zero() => {
                (if time.is_zero() { period } else { time.min(period) }, moves)
            }
            _ => (time, moves_due),
        };
        // Zero means only "under a second", and our own clock may know more.
        let ours = side.map(|side| side.clock).filter(|ours| ours.moves_due == moves_due);
        let ours = ours.map(|ours| ours.remaining);
        let finer = ours.filter(|ours| time.is_zero() && ours.as_secs() == 0);
        let mut clock = Clock::new(control);
        (clock.remaining, clock.moves_due) = (finer.unwrap_or(time), moves_due);
        *side = Some(Side { clock, doubt: ROUNDING });
    }

    pub(super) fn spend(&mut self, color: Color, used: Duration) {
        if let Some(side) = &mut self.sides[color.index()] {
            side.clock.spend(used + LAG);
        }
    }

    /// The user's limits, and the clock of `color` too if it has one.
    pub(super) fn query(&self, color: Color, mut limits: Query) -> Query {
        // Without settings a reading can shorten a search, but not lengthen it.
        if matches!(self.settings, Settings::Unsaid) && !limits.has_limit() {
            limits.level = Some(Level::Eclipse);
        }
        let clock = self.sides[color.index()].map(|side| usable(side.clock, side.doubt));
        Query { clock, ..limits }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use antumbra_core::board::Color::{Black, White};

    fn set(main: u64, period: u64, moves: u32) -> Clocks {
        let mut clocks = Clocks::default();
        clocks.set(Duration::from_secs(main), Duration::from_secs(period), moves);
        clocks
    }

    fn read(clocks: &mut Clocks, seconds: u64, moves: u32) -> Option<u128> {
        clocks.correct(Black, Duration::from_secs(seconds), moves);
        millis(clocks, Black)
    }

    /// The longest that the engine may take over the next move.
    fn millis(clocks: &Clocks, color: Color) -> Option<u128> {
        clocks.query(color, Query::default()).clock.map(|clock| clock.available().as_millis())
    }

    #[test]
    fn each_colour_has_its_own_clock_until_the_board_is_cleared() {
        let mut clocks = set(10, 0, 0);
        clocks.spend(Black, Duration::from_secs(4) - LAG);
        assert_eq!((millis(&clocks, Black), millis(&clocks, White)), (Some(5900), Some(9900)));
        clocks.refill();
        assert_eq!(millis(&clocks, Black), Some(9900));
    }

    #[test]
    fn a_reading_may_be_half_a_second_too_high() {
        assert_eq!(read(&mut set(300, 0, 0), 3, 0), Some(2400));
        assert_eq!(read(&mut set(0, 5, 1), 5, 1), Some(4400));
        assert_eq!(read(&mut set(2, 10, 5), 1, 2), Some(400));
    }

    #[test]
    fn a_zero_reading_leaves_overtime_to_come_or_else_nothing() {
        assert_eq!(read(&mut set(2, 10, 5), 0, 0), Some(9400));
        assert_eq!(read(&mut set(300, 0, 0), 0, 0), Some(0));
    }

    #[test]
    fn our_own_clock_fills_in_the_last_second() {
        let mut clocks = set(1, 0, 0);
        clocks.spend(Black, Duration::from_millis(50) - LAG);
        assert_eq!(read(&mut clocks, 0, 0), Some(350));
    }

    #[test]
    fn a_period_with_no_moves_is_no_limit_until_a_reading_comes() {
        let mut clocks = set(60, 2, 0);
        assert_eq!(clocks.query(Black, Query::default()), Query::default());
        assert_eq!(read(&mut clocks, 60, 0), Some(59_400));
        clocks.spend(Black, Duration::from_secs(1) - LAG);
        assert_eq!((millis(&clocks, Black), millis(&clocks, White)), (Some(60_400), Some(59_900)));

        assert_eq!(millis(&set(0, 3, 0), Black), None);
        assert_eq!(read(&mut set(0, 3, 0), 0, 0), Some(2400));
        assert_eq!(read(&mut set(0, 3, 0), 3, 0), Some(2400));
    }

    #[test]
    fn a_reading_without_settings_keeps_the_level() {
        let mut clocks = Clocks::default();
        assert_eq!(read(&mut clocks, 300, 0), Some(299_400));
        assert_eq!(clocks.query(Black, Query::default()).level, Some(Level::Eclipse));
        assert_eq!(read(&mut clocks, 0, 0), None);
    }
}
