//! Games and clocks as engines are sent them: the barest forms, which the strictest readers take.

use std::time::Duration;

use super::rules::Limit;
use antumbra_core::board::{Color, Position, Square};
use antumbra_core::game::{Game, Turn};
use antumbra_core::record::upper_case;

/// The clocks as an NBoard engine works them out.
///
/// It is never told its time left. It takes the starting clock, adds an increment for each move,
/// and subtracts the times written on the moves. Starting clocks are whole seconds (NTest reads
/// `1.5` as 1:05), so the times are adjusted to make the sum come out at the true clock.
pub(super) struct NBoardClocks {
    limit: Limit,
    main: Duration,
    increment: Duration,
    /// For each side, the engine's computed clock and the actual one.
    left: [(Duration, Duration); 2],
}

impl NBoardClocks {
    pub(super) fn new(limit: Limit, opening: &Game) -> NBoardClocks {
        let down = |time: Duration| Duration::from_secs(time.as_secs());
        let up = |time: Duration| down(time.saturating_add(Duration::from_nanos(999_999_999)));
        let (actual, increment) = match limit {
            Limit::Level => (Duration::ZERO, Duration::ZERO),
            Limit::MoveTime(time) => (time, up(time)),
            Limit::Clock(control) => (control.main, down(control.increment)),
        };
        // Until a side has a move to carry the adjustment, only a fraction tells the truth.
        let main = if opening.turns().len() < 2 { actual } else { up(actual) };
        NBoardClocks { limit, main, increment, left: [(main, actual); 2] }
    }

    /// The `TI` tag, with no period of grace.
    fn tag(&self) -> String {
        let [main, increment] = [self.main, self.increment].map(|time| time.as_secs_f64());
        if self.limit == Limit::Level { String::new() } else { format!("TI[{main}/{increment}/0]") }
    }

    /// A turn, as `F5//0.250`. `used` is `None` where the referee's clock did not run.
    pub(super) fn timed_move(&mut self, turn: Turn, used: Option<Duration>) -> String {
        let name = upper_case(turn.mv);
        let (computed, actual) = &mut self.left[turn.before.side_to_move().index()];
        match (self.limit, used) {
            (Limit::Level, _) => return name,
            (Limit::Clock(control), Some(used)) => {
                *actual = actual.saturating_sub(used).saturating_add(control.increment);
            }
            _ => {}
        }
        let with_increment = computed.saturating_add(self.increment);
        let charge = with_increment.saturating_sub(*actual).as_micros().div_ceil(1000) as u64;
        *computed = with_increment.saturating_sub(Duration::from_millis(charge));
        format!("{name}//{}.{:03}", charge / 1000, charge % 1000)
    }
}

pub(super) fn ggf(start: Position, turns: &[Turn], clocks: &mut NBoardClocks) -> String {
    let board = start.to_string().replace('X', "*");
    let mut text = format!("(;GM[Othello]PC[antumbra]PB[Black]PW[White]RE[?]{}", clocks.tag());
    text += &format!("TY[8]BO[8 {board}]");
    for &turn in turns {
        text +=
            &format!("{}[{}]", turn.before.side_to_move().letter(), clocks.timed_move(turn, None));
    }
    text + ";)"
}

pub(super) fn ggf_of_position(position: Position) -> String {
    ggf(position, &[], &mut NBoardClocks::new(Limit::Level, &Game::new(position))) + "\n"
}

pub(super) fn sgf(position: Position) -> String {
    let point = |square: Square| {
        let [column, row] = [square.column(), square.row()].map(|at| char::from(b'a' + at as u8));
        format!("[{column}{row}]")
    };
    let mut text = "(;FF[4]GM[2]SZ[8]".to_owned();
    for color in Color::BOTH.into_iter().filter(|&color| !position.discs(color).is_empty()) {
        text += &format!("A{}", color.letter());
        text.extend(position.discs(color).into_iter().map(point));
    }
    text + &format!("PL[{}])\n", position.side_to_move().letter())
}

#[cfg(test)]
mod tests {
    use super::*;
    use antumbra_core::game::TimeControl;

    const fn ms(milliseconds: u64) -> Duration {
        Duration::from_millis(milliseconds)
    }

    /// What is sent for f5 and d6 as the opening, and then for c3 played in 300 ms.
    fn sent(limit: Limit) -> (String, String) {
        let mut game = Game::default();
        for square in [Square::F5, Square::D6, Square::C3] {
            game.play(square.into()).unwrap();
        }
        let mut clocks = NBoardClocks::new(limit, &game);
        let opening = ggf(game.start(), &game.turns()[..2], &mut clocks);
        (opening, clocks.timed_move(game.turns()[2], Some(ms(300))))
    }

    #[test]
    fn the_times_on_the_moves_lead_to_the_true_clock() {
        let (opening, next) = sent(Limit::Clock(TimeControl::new(ms(2500), ms(1100))));
        assert!(opening.contains("TI[3/1/0]"), "{opening}");
        assert!(opening.ends_with(" *]B[F5//1.500]W[D6//1.500];)"), "{opening}");
        assert_eq!(next, "C3//0.200");
    }

    #[test]
    fn a_move_time_is_a_clock_that_never_moves() {
        let (opening, next) = sent(Limit::MoveTime(ms(400)));
        assert!(opening.contains("TI[1/1/0]") && opening.contains("B[F5//1.600]"), "{opening}");
        assert_eq!(next, "C3//1.000");
    }

    #[test]
    fn with_no_limit_there_is_no_clock() {
        let (opening, next) = sent(Limit::Level);
        assert!(!opening.contains("TI[") && next == "C3", "{opening} {next}");
    }
}
