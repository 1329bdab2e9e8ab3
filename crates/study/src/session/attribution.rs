//! Whose game a loaded record is.

use antumbra_core::board::{Color, Discs};
use antumbra_core::record::{Ending, Reason, Record, clean};
use serde::{Deserialize, Serialize};

use crate::players::{MACHINE, PERSON};

/// The longest name that is kept, so that a saved game stays small.
const MAX_CHARS: usize = 200;

const REASONS: [(Reason, &str); 4] = [
    (Reason::Resignation, "resignation"),
    (Reason::Timeout, "timeout"),
    (Reason::Forfeit, "forfeit"),
    (Reason::Agreement, "agreement"),
];

/// The players and the occasion of a game that was played elsewhere.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Attribution {
    black: Option<String>,
    white: Option<String>,
    event: Option<String>,
    round: Option<String>,
    place: Option<String>,
    date: Option<String>,
    /// How it ended, if it was not played out: `black`, `white` or `draw`, with Black's margin and the reason.
    winner: Option<String>,
    margin: Option<i32>,
    reason: Option<String>,
}

impl Attribution {
    /// `None` if the record may be the person's own: it was played here, or names nobody and can
    /// be played on.
    pub(super) fn of(record: &Record) -> Option<Attribution> {
        let is_other = |color: Color| match record.player(color) {
            Some(name) if name.starts_with(MACHINE) => is_machine(record, !color),
            Some(name) => name != PERSON && !name.eq_ignore_ascii_case(color.name()),
            None => false,
        };
        let has_machine = Color::BOTH.into_iter().any(|color| is_machine(record, color));
        let is_others_result = record.game.position().is_over() && !has_machine;
        // Stores clean what they read, which would turn a full-width quote into a stray one.
        let kept = |text: Option<&str>| Some(clean(text?).chars().take(MAX_CHARS).collect());
        let ending = record.ending.filter(|_| !record.game.position().is_over());
        (Color::BOTH.into_iter().any(is_other) || is_others_result).then(|| Attribution {
            black: kept(record.player(Color::Black)),
            white: kept(record.player(Color::White)),
            event: kept(record.event.as_deref()),
            round: kept(record.round.as_deref()),
            place: kept(record.place.as_deref()),
            date: kept(record.date.as_deref()),
            winner: ending.map(|it| it.winner.map_or("draw", Color::name).to_owned()),
            margin: ending.and_then(|it| it.margin).map(Discs::get),
            reason: REASONS
                .iter()
                .find(|it| ending.and_then(|it| it.reason) == Some(it.0))
                .map(|it| it.1.to_owned()),
        })
    }

    /// A player's name, if the record gave it.
    pub fn name(&self, color: Color) -> Option<&str> {
        [&self.black, &self.white][color.index()].as_deref()
    }

    pub(super) fn ending(&self) -> Option<Ending> {
        let winner = self.winner.as_deref()?;
        let mut ending = Ending::by_margin(Discs::ZERO);
        ending.winner = Color::BOTH.into_iter().find(|color| color.name() == winner);
        ending.margin = self.margin.and_then(Discs::new);
        ending.reason =
            REASONS.iter().find(|it| self.reason.as_deref() == Some(it.1)).map(|it| it.0);
        Some(ending)
    }

    pub(super) fn apply(&self, record: &mut Record) {
        let Attribution { black, white, event, round, place, date, .. } = self.clone();
        (record.players, record.event, record.round) = ([black, white], event, round);
        (record.place, record.date) = (place, date);
    }
}

pub(super) fn is_machine(record: &Record, color: Color) -> bool {
    record.player(color).is_some_and(|name| name.starts_with(MACHINE))
}
