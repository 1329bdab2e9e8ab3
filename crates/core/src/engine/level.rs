//! Playing levels.

use std::fmt;
use std::str::FromStr;

/// How well the engine plays. It parses from, and prints as, its name or number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Level {
    /// `dawn` or `easy`: any legal move, at random.
    Dawn,
    /// `dusk` or `normal`: the best-looking square, with no look-ahead.
    Dusk,
    /// `skill1` to `skill10`: even steps from just above `dusk` to about level 3, with the
    /// mistakes of a shallow look. Other numbers count as the nearest of these.
    Skill(u8),
    /// `eclipse` or `hard`: a search of about a second, bounded by nodes; perfect from 20 empties.
    Eclipse,
    /// `1` to `60`: that midgame depth, solving larger endings as it rises. Level 60 is always
    /// exact. Other numbers count as the nearest of these.
    Depth(u8),
    /// `novice1` to `novice3`: even steps between `dawn` and `dusk`. Other numbers count as the
    /// nearest of these.
    Novice(u8),
    /// `adaptive`: in a game with a person, the level that follows their results. An engine knows
    /// no results, so it plays [`Level::FIRST_ADAPTIVE`].
    Adaptive,
}

impl Level {
    /// The level that searches every position to the end of the game.
    pub const EXACT: Level = Level::Depth(60);

    /// Where `adaptive` begins.
    pub const FIRST_ADAPTIVE: Level = Level::Novice(2);

    /// The numbered level nearest to `depth`.
    #[doc(hidden)]
    pub fn nearest(depth: i64) -> Level {
        Level::Depth(depth.clamp(1, 60) as u8)
    }

    /// The level that this one counts as.
    pub(crate) fn clamped(self) -> Level {
        match self {
            Level::Skill(step) => Level::Skill(step.clamp(1, 10)),
            Level::Novice(step) => Level::Novice(step.clamp(1, 3)),
            Level::Depth(depth) => Level::nearest(depth.into()),
            named => named,
        }
    }

    /// The level that an engine plays for this one.
    pub(super) fn as_played(self) -> Level {
        if self == Level::Adaptive { Level::FIRST_ADAPTIVE } else { self.clamped() }
    }

    /// Whether the level plays weak moves on purpose, and so cannot analyse.
    #[doc(hidden)]
    pub fn is_casual(self) -> bool {
        self.is_named() && self != Level::Eclipse
    }

    /// Whether the level has a name, rather than a number.
    #[doc(hidden)]
    pub fn is_named(self) -> bool {
        !matches!(self, Level::Depth(_))
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.clamped() {
            Level::Dawn => f.pad("dawn"),
            Level::Dusk => f.pad("dusk"),
            Level::Skill(step) => f.pad(&format!("skill{step}")),
            Level::Novice(step) => f.pad(&format!("novice{step}")),
            Level::Adaptive => f.pad("adaptive"),
            Level::Eclipse => f.pad("eclipse"),
            Level::Depth(depth) => depth.fmt(f),
        }
    }
}

impl FromStr for Level {
    type Err = LevelError;

    fn from_str(text: &str) -> Result<Level, LevelError> {
        match text.trim().to_ascii_lowercase().as_str() {
            "dawn" | "easy" => Ok(Level::Dawn),
            "dusk" | "normal" => Ok(Level::Dusk),
            "eclipse" | "hard" => Ok(Level::Eclipse),
            "adaptive" => Ok(Level::Adaptive),
            other => {
                let step = |name: &str| other.strip_prefix(name)?.trim().parse().ok();
                match (step("novice"), step("skill"), step("")) {
                    (Some(step @ 1..=3), ..) => Ok(Level::Novice(step)),
                    (_, Some(step @ 1..=10), _) => Ok(Level::Skill(step)),
                    (.., Some(depth @ 1..=60)) => Ok(Level::Depth(depth)),
                    _ => Err(LevelError),
                }
            }
        }
    }
}

/// The text names no level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "a level is dawn, novice1 to novice3, dusk, skill1 to skill10, eclipse, adaptive or a depth from 1 to 60"
)]
#[non_exhaustive]
pub struct LevelError;
