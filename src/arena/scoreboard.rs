//! Keeping the score.
//!
//! Games are counted in the order of their numbers, whenever they end. So a sequential test stops
//! at the same game whether the match ran in one piece, side by side, resumed or in shards.

use std::collections::BTreeMap;
use std::iter::Peekable;
use std::time::Duration;

use super::referee::{Ending, FinishedGame};
use super::schedule::{Schedule, ScheduledGame};
use super::stats::{MatchStats, Sprt, SprtDecision};
use antumbra_core::board::Color;
use antumbra_core::shard::Shard;

/// The results so far.
#[derive(Clone, Debug)]
pub(crate) struct Standings {
    pub(super) schedule: Schedule,
    /// For each pairing, from the side of the engine that was named earlier.
    pub(super) pairing_stats: Vec<MatchStats>,
    /// For each engine; `None` if it could not be measured.
    pub(super) cpu: Vec<Option<Duration>>,
    pub(super) forfeits: Vec<u32>,
    pub(crate) sprt: Option<Sprt>,
    pub(super) decision: Option<SprtDecision>,
    /// How many games are to be played, unless a test decides first.
    pub(crate) planned: u32,
    has_gaps: bool,
    /// The number and result of the last game counted.
    last: Option<(u32, std::cmp::Ordering)>,
}

impl Standings {
    pub(crate) fn games(&self) -> u32 {
        self.pairing_stats.iter().map(MatchStats::games).sum()
    }

    /// Whether every game has been counted, or a test has decided.
    pub(crate) fn is_complete(&self) -> bool {
        self.decision.is_some() || self.games() == self.planned
    }

    /// One engine's results against all of its opponents.
    pub(super) fn stats_of(&self, engine: usize) -> MatchStats {
        let pairings = self.schedule.pairings().zip(&self.pairing_stats);
        pairings.fold(MatchStats::default(), |sum, (pairing, &stats)| match pairing {
            [first, _] if first == engine => sum + stats,
            [_, second] if second == engine => sum + stats.reversed(),
            _ => sum,
        })
    }

    fn count(&mut self, played: &FinishedGame) {
        let ScheduledGame { number, pairing, players, .. } = played.scheduled;
        let color = played.scheduled.first_color();
        let (stats, result) = (&mut self.pairing_stats[pairing], played.ending.result(color));
        stats.add_game(result, played.ending.margin(color));
        if let Some((previous, earlier)) = self.last.replace((number, result))
            && number.is_multiple_of(2)
            && previous + 1 == number
        {
            stats.add_pair([earlier, result]);
            let sprt = self.sprt.filter(|_| !self.has_gaps);
            self.decision = sprt.and_then(|sprt| sprt.decide(stats.pairs));
        }
        for color in Color::BOTH {
            let total = &mut self.cpu[players[color.index()]];
            *total = total.zip(played.cpu[color.index()]).map(|(sum, cpu)| sum.saturating_add(cpu));
        }
        if let Ending::Forfeit(forfeit) = &played.ending {
            self.forfeits[players[forfeit.by.index()]] += 1;
        }
    }
}

/// The standings, and the games that wait for earlier ones to end.
pub(crate) struct Scoreboard {
    standings: Standings,
    shard: Shard,
    due: Peekable<Box<dyn Iterator<Item = ScheduledGame>>>,
    waiting: BTreeMap<u32, FinishedGame>,
}

impl Scoreboard {
    /// A shard sees too few of the games to stop a test, so it plays its whole share.
    pub(crate) fn new(schedule: Schedule, shard: Shard, sprt: Option<Sprt>) -> Scoreboard {
        let standings = Standings {
            schedule,
            pairing_stats: schedule.pairings().map(|_| MatchStats::default()).collect(),
            cpu: vec![Some(Duration::ZERO); schedule.engines],
            forfeits: vec![0; schedule.engines],
            sprt: sprt.filter(|_| shard == Shard::WHOLE),
            decision: None,
            planned: schedule.length(shard),
            has_gaps: false,
            last: None,
        };
        let due: Box<dyn Iterator<Item = ScheduledGame>> = Box::new(schedule.games_of(shard));
        Scoreboard { standings, shard, due: due.peekable(), waiting: BTreeMap::new() }
    }

    pub(crate) fn standings(&self) -> &Standings {
        &self.standings
    }

    /// Takes a game that has ended, unless it is outside the schedule or is here already.
    pub(crate) fn add(&mut self, played: FinishedGame) {
        let scheduled = self.standings.schedule.game(played.scheduled.number);
        if scheduled == Some(played.scheduled) && played.scheduled.is_in(self.shard) {
            self.waiting.entry(played.scheduled.number).or_insert(played);
        }
    }

    /// Counts the next game in order, if it has ended and the match is still open.
    pub(crate) fn count_next(&mut self) -> Option<FinishedGame> {
        if self.is_complete() {
            return None;
        }
        let played = self.waiting.remove(&self.due.peek()?.number)?;
        self.due.next();
        self.standings.count(&played);
        Some(played)
    }

    /// For a match that goes no further: counts the next game that ended, skipping any gap.
    pub(crate) fn count_past_gaps(&mut self) -> Option<FinishedGame> {
        if let Some(played) = self.count_next() {
            return Some(played);
        }
        let (_, played) = self.waiting.pop_first().filter(|_| !self.standings.is_complete())?;
        // Which games ended can depend on their results, so no test decides after a gap.
        self.standings.has_gaps = true;
        self.standings.count(&played);
        Some(played)
    }

    pub(crate) fn is_complete(&self) -> bool {
        self.standings.is_complete()
    }

    /// A test for the games that have yet to be played, as of now.
    pub(super) fn unplayed(&mut self) -> impl Fn(&ScheduledGame) -> bool + Send + use<> {
        let next = self.due.peek().map_or(u32::MAX, |scheduled| scheduled.number);
        let ended: Vec<u32> = self.waiting.keys().copied().collect();
        move |scheduled| scheduled.number >= next && ended.binary_search(&scheduled.number).is_err()
    }
}
