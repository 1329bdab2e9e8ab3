//! Both clocks, kept by our own measurements and corrected by the controller's readings.

use std::time::Duration;

use antumbra_core::board::Color;
use antumbra_core::engine::{Level, Query};
use antumbra_core::game::{Clock, TimeControl};

/// What a move may cost in the pipes, where the controller's clock runs and ours does not.
const LAG: Duration = Duration::from_millis(3);

/// How far a reading may be above the truth: Quarry rounds to the nearest second.
const ROUNDING: Duration = Duration::from_millis(500);

/// What `time_settings` said.
#[derive(Clone, Copy, Default)]
enum TimeSettings {
    #[default]
    Unset,
    Fixed(TimeControl),
    /// `M B 0`. It means no limit, unless a `time_left` shows that it meant this control.
    Ambiguous(TimeControl),
}

#[derive(Clone, Copy)]
struct SideClock {
    clock: Clock,
    /// How far the clock may be above the truth.
    rounding: Duration,
}

impl SideClock {
    /// The least that the controller's clock can really show.
    fn lower_bound(self) -> Clock {
        let mut clock = self.clock;
        clock.remaining = clock.remaining.saturating_sub(self.rounding);
        if let Some((period, _)) = &mut clock.control.overtime {
            *period = period.saturating_sub(self.rounding);
        }
        clock
    }
}

#[derive(Default)]
pub(super) struct GtpClocks {
    settings: TimeSettings,
    sides: [Option<SideClock>; 2],
}

impl GtpClocks {
    pub(super) fn set(&mut self, main: Duration, period: Duration, moves: u32) {
        self.settings = match moves {
            // Nobody means a game in no time.
            _ if period.is_zero() && main.is_zero() => TimeSettings::Unset,
            _ if period.is_zero() => TimeSettings::Fixed(TimeControl::new(main, Duration::ZERO)),
            0 if main.is_zero() => {
                TimeSettings::Ambiguous(TimeControl::with_overtime(main, period, 1))
            }
            0 => TimeSettings::Ambiguous(TimeControl::new(main, period)),
            _ => TimeSettings::Fixed(TimeControl::with_overtime(main, period, moves)),
        };
        self.reset();
    }

    pub(super) fn reset(&mut self) {
        self.sides = match self.settings {
            TimeSettings::Fixed(control) => {
                [Some(SideClock { clock: Clock::new(control), rounding: Duration::ZERO }); 2]
            }
            TimeSettings::Unset | TimeSettings::Ambiguous(_) => [None; 2],
        };
    }

    /// Takes a `time_left` reading.
    pub(super) fn correct(&mut self, color: Color, time: Duration, moves_due: u32) {
        if let TimeSettings::Ambiguous(control) = self.settings {
            self.settings = TimeSettings::Fixed(control);
            self.reset();
        }
        let side = &mut self.sides[color.index()];
        let mut control = match self.settings {
            TimeSettings::Fixed(control) => control,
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
        *side = Some(SideClock { clock, rounding: ROUNDING });
    }

    pub(super) fn spend(&mut self, color: Color, used: Duration) {
        if let Some(side) = &mut self.sides[color.index()] {
            side.clock.spend(used + LAG);
            let [used, left] = [used, side.clock.available()].map(|time| time.as_millis());
            log::info!("{color} took {used} ms, and has {left} ms left");
        }
    }

    /// The user's limits, and the clock of `color` too if it has one.
    pub(super) fn query(&self, color: Color, mut limits: Query) -> Query {
        // Without settings a reading can shorten a search, but not lengthen it.
        if matches!(self.settings, TimeSettings::Unset) && !limits.has_limit() {
            limits.level = Some(Level::Eclipse);
        }
        let clock = self.sides[color.index()].map(SideClock::lower_bound);
        Query { clock, ..limits }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use antumbra_core::board::Color::{Black, White};

    fn set(main: u64, period: u64, moves: u32) -> GtpClocks {
        let mut clocks = GtpClocks::default();
        clocks.set(Duration::from_secs(main), Duration::from_secs(period), moves);
        clocks
    }

    fn read(clocks: &mut GtpClocks, seconds: u64, moves: u32) -> Option<u128> {
        clocks.correct(Black, Duration::from_secs(seconds), moves);
        millis(clocks, Black)
    }

    /// The longest that the engine may take over the next move.
    fn millis(clocks: &GtpClocks, color: Color) -> Option<u128> {
        clocks.query(color, Query::default()).clock.map(|clock| clock.available().as_millis())
    }

    #[test]
    fn each_colour_has_its_own_clock_until_the_board_is_cleared() {
        let mut clocks = set(10, 0, 0);
        clocks.spend(Black, Duration::from_secs(4) - LAG);
        assert_eq!((millis(&clocks, Black), millis(&clocks, White)), (Some(6000), Some(10_000)));
        clocks.reset();
        assert_eq!(millis(&clocks, Black), Some(10_000));
    }

    #[test]
    fn a_reading_may_be_half_a_second_too_high() {
        assert_eq!(read(&mut set(300, 0, 0), 3, 0), Some(2500));
        assert_eq!(read(&mut set(0, 5, 1), 5, 1), Some(4500));
        assert_eq!(read(&mut set(2, 10, 5), 1, 2), Some(500));
    }

    #[test]
    fn a_zero_reading_leaves_overtime_to_come_or_else_nothing() {
        assert_eq!(read(&mut set(2, 10, 5), 0, 0), Some(9500));
        assert_eq!(read(&mut set(300, 0, 0), 0, 0), Some(0));
    }

    #[test]
    fn our_own_clock_fills_in_the_last_second() {
        let mut clocks = set(1, 0, 0);
        clocks.spend(Black, Duration::from_millis(50) - LAG);
        assert_eq!(read(&mut clocks, 0, 0), Some(450));
    }

    #[test]
    fn a_period_with_no_moves_is_no_limit_until_a_reading_comes() {
        let mut clocks = set(60, 2, 0);
        assert_eq!(clocks.query(Black, Query::default()), Query::default());
        assert_eq!(read(&mut clocks, 60, 0), Some(59_500));
        clocks.spend(Black, Duration::from_secs(1) - LAG);
        assert_eq!((millis(&clocks, Black), millis(&clocks, White)), (Some(60_500), Some(60_000)));

        assert_eq!(millis(&set(0, 3, 0), Black), None);
        assert_eq!(read(&mut set(0, 3, 0), 0, 0), Some(2500));
        assert_eq!(read(&mut set(0, 3, 0), 3, 0), Some(2500));
    }

    #[test]
    fn no_time_at_all_is_no_clock() {
        for moves in [0, 1] {
            let mut clocks = set(60, 0, 0);
            clocks.set(Duration::ZERO, Duration::ZERO, moves);
            assert_eq!(read(&mut clocks, 0, moves), None);
            assert_eq!(clocks.query(White, Query::default()), Query::at(Level::Eclipse));
        }
    }

    #[test]
    fn a_reading_without_settings_keeps_the_level() {
        let mut clocks = GtpClocks::default();
        assert_eq!(read(&mut clocks, 300, 0), Some(299_500));
        assert_eq!(clocks.query(Black, Query::default()).level, Some(Level::Eclipse));
        assert_eq!(read(&mut clocks, 0, 0), None);
    }
}
