//! Keeping the score.
//!
//! Games are counted in the order of their numbers, whenever they end. So a sequential test stops
//! at the same game whether the match ran in one piece, side by side, resumed or in shards.

use std::collections::BTreeMap;
use std::iter::Peekable;
use std::time::Duration;

use super::referee::{Ending, Played};
use super::schedule::{Fixture, Schedule, Shard};
use super::stats::{Decision, Sprt, Tally};
use antumbra_core::board::Color;

/// The results so far.
#[derive(Clone, Debug)]
pub(crate) struct Standings {
    pub(super) schedule: Schedule,
    /// For each pairing, from the side of the engine that was named earlier.
    pub(super) tallies: Vec<Tally>,
    /// For each engine; `None` if it could not be measured.
    pub(super) cpu: Vec<Option<Duration>>,
    pub(super) forfeits: Vec<u32>,
    pub(crate) sprt: Option<Sprt>,
    pub(super) decision: Option<Decision>,
    /// How many games are to be played, unless a test decides first.
    pub(crate) planned: u32,
    has_gaps: bool,
    /// The number and result of the last game counted.
    last: Option<(u32, std::cmp::Ordering)>,
}

impl Standings {
    pub(crate) fn games(&self) -> u32 {
        self.tallies.iter().map(Tally::games).sum()
    }

    /// Whether every game has been counted, or a test has decided.
    pub(crate) fn is_complete(&self) -> bool {
        self.decision.is_some() || self.games() == self.planned
    }

    /// One engine's results against all of its opponents.
    pub(super) fn tally_of(&self, engine: usize) -> Tally {
        let pairings = self.schedule.pairings().zip(&self.tallies);
        pairings.fold(Tally::default(), |sum, (pairing, &tally)| match pairing {
            [first, _] if first == engine => sum + tally,
            [_, second] if second == engine => sum + tally.reversed(),
            _ => sum,
        })
    }

    fn count(&mut self, played: &Played) {
        let Fixture { number, pairing, seats, .. } = played.fixture;
        let color = played.fixture.first_color();
        let (tally, result) = (&mut self.tallies[pairing], played.ending.result(color));
        tally.add_game(result, played.ending.margin(color));
        if let Some((previous, earlier)) = self.last.replace((number, result))
            && number.is_multiple_of(2)
            && previous + 1 == number
        {
            tally.add_pair([earlier, result]);
            let sprt = self.sprt.filter(|_| !self.has_gaps);
            self.decision = sprt.and_then(|sprt| sprt.decide(tally.pairs));
        }
        for color in Color::BOTH {
            let total = &mut self.cpu[seats[color.index()]];
            *total = total.zip(played.cpu[color.index()]).map(|(sum, cpu)| sum.saturating_add(cpu));
        }
        if let Ending::Forfeit(forfeit) = &played.ending {
            self.forfeits[seats[forfeit.by.index()]] += 1;
        }
    }
}

/// The standings, and the games that wait for earlier ones to end.
pub(crate) struct Ledger {
    standings: Standings,
    shard: Shard,
    due: Peekable<Box<dyn Iterator<Item = Fixture>>>,
    waiting: BTreeMap<u32, Played>,
}

impl Ledger {
    /// A shard sees too few of the games to stop a test, so it plays its whole share.
    pub(crate) fn new(schedule: Schedule, shard: Shard, sprt: Option<Sprt>) -> Ledger {
        let standings = Standings {
            schedule,
            tallies: schedule.pairings().map(|_| Tally::default()).collect(),
            cpu: vec![Some(Duration::ZERO); schedule.engines],
            forfeits: vec![0; schedule.engines],
            sprt: sprt.filter(|_| shard == Shard::WHOLE),
            decision: None,
            planned: schedule.length(shard),
            has_gaps: false,
            last: None,
        };
        let due: Box<dyn Iterator<Item = Fixture>> = Box::new(schedule.fixtures(shard));
        Ledger { standings, shard, due: due.peekable(), waiting: BTreeMap::new() }
    }

    pub(crate) fn standings(&self) -> &Standings {
        &self.standings
    }

    /// Takes a game that has ended, unless it is outside the schedule or is here already.
    pub(crate) fn enter(&mut self, played: Played) {
        let scheduled = self.standings.schedule.fixture(played.fixture.number);
        if scheduled == Some(played.fixture) && self.shard.holds(&played.fixture) {
            self.waiting.entry(played.fixture.number).or_insert(played);
        }
    }

    /// Counts the next game in order, if it has ended and the match is still open.
    pub(crate) fn count_next(&mut self) -> Option<Played> {
        if self.is_complete() {
            return None;
        }
        let played = self.waiting.remove(&self.due.peek()?.number)?;
        self.due.next();
        self.standings.count(&played);
        Some(played)
    }

    /// For a match that goes no further: counts the next game that ended, skipping any gap.
    pub(crate) fn count_past_gaps(&mut self) -> Option<Played> {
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
    pub(super) fn unplayed(&mut self) -> impl Fn(&Fixture) -> bool + Send + use<> {
        let next = self.due.peek().map_or(u32::MAX, |fixture| fixture.number);
        let ended: Vec<u32> = self.waiting.keys().copied().collect();
        move |fixture| fixture.number >= next && ended.binary_search(&fixture.number).is_err()
    }
}
