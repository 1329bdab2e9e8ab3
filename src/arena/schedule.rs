//! Who plays whom, in which order. A game's number alone fixes its players and its opening.

use antumbra_core::board::Color;
use antumbra_core::shard::Shard;

/// The games of a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Schedule {
    /// At least two.
    pub(crate) engines: usize,
    /// Whether only the first engine meets the others.
    pub(crate) gauntlet: bool,
    /// The games of each pairing.
    pub(crate) games: u32,
}

/// One scheduled game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ScheduledGame {
    /// From 1. An odd number and the next share an opening, with colours swapped.
    pub(super) number: u32,
    /// The place of its opening, from 0.
    pub(super) round: u32,
    /// Its place in [`Schedule::pairings`].
    pub(super) pairing: usize,
    /// The engines that play Black and White.
    pub(super) players: [usize; 2],
}

impl ScheduledGame {
    /// The colour of the engine that was named earlier.
    pub(super) fn first_color(&self) -> Color {
        if self.players[0] < self.players[1] { Color::Black } else { Color::White }
    }

    /// Pairs stay together, and every shard sees every pairing.
    pub(super) fn is_in(&self, shard: Shard) -> bool {
        shard.rotated(self.pairing).holds(self.round as usize)
    }
}

impl Schedule {
    /// With these limits, every game's number fits.
    pub(crate) const MAX_ENGINES: usize = 64;
    pub(crate) const MAX_GAMES: u32 = 1_000_000;

    pub(super) fn is_valid(self) -> bool {
        (2..=Schedule::MAX_ENGINES).contains(&self.engines)
            && (1..=Schedule::MAX_GAMES).contains(&self.games)
    }

    pub(super) fn pairings(self) -> impl Iterator<Item = [usize; 2]> {
        let hosts = if self.gauntlet { 1 } else { self.engines };
        (0..hosts).flat_map(move |first| (first + 1..self.engines).map(move |other| [first, other]))
    }

    /// The game with this number, if the match has one.
    pub(super) fn game(self, number: u32) -> Option<ScheduledGame> {
        let index = number.checked_sub(1)?;
        let (pair, swap) = (index / 2, index % 2);
        let pairings = self.pairings().count() as u32;
        let (round, pairing) = (pair / pairings, (pair % pairings) as usize);
        let mut players = self.pairings().nth(pairing)?;
        players.rotate_left(swap as usize);
        (2 * round + swap < self.games).then_some(ScheduledGame { number, round, pairing, players })
    }

    /// The games of a shard, in order. A longer match begins with the same ones.
    pub(super) fn games_of(self, shard: Shard) -> impl Iterator<Item = ScheduledGame> + Send {
        let last = self.games.next_multiple_of(2) * self.pairings().count() as u32;
        (1..=last).filter_map(move |number| self.game(number)).filter(move |it| it.is_in(shard))
    }

    /// How many games a shard has.
    pub(super) fn length(self, shard: Shard) -> u32 {
        let share = |pairing: usize| {
            let (shard, whole) = (shard.rotated(pairing), self.games as usize / 2);
            let unpaired = self.games % 2 == 1 && shard.holds(whole);
            2 * shard.take(0..whole).len() as u32 + u32::from(unpaired)
        };
        (0..self.pairings().count()).map(share).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn players(engines: usize, gauntlet: bool, games: u32) -> Vec<[usize; 2]> {
        Schedule { engines, gauntlet, games }.games_of(Shard::WHOLE).map(|f| f.players).collect()
    }

    #[test]
    fn every_pairing_swaps_colours() {
        assert_eq!(players(2, false, 3), [[0, 1], [1, 0], [0, 1]]);
        assert_eq!(players(3, false, 2), [[0, 1], [1, 0], [0, 2], [2, 0], [1, 2], [2, 1]]);
        assert_eq!(players(3, true, 3), [[0, 1], [1, 0], [0, 2], [2, 0], [0, 1], [0, 2]]);
    }

    #[test]
    fn a_shards_length_is_the_count_of_its_games() {
        for (games, count) in (1..=9).flat_map(|games| (1..=6).map(move |count| (games, count))) {
            let schedule = Schedule { engines: 3, gauntlet: false, games };
            for shard in (1..=count).map(|place| Shard::new(place, count).unwrap()) {
                assert_eq!(schedule.length(shard) as usize, schedule.games_of(shard).count());
            }
        }
    }

    #[test]
    fn shards_hold_every_game_once_and_keep_pairs_whole() {
        let schedule = Schedule { engines: 4, gauntlet: false, games: 10 };
        for count in 1..=7 {
            let shard = |place| schedule.games_of(Shard::new(place, count).unwrap());
            let mut all: Vec<_> = (1..=count).flat_map(shard).collect();
            assert!(all.chunks(2).all(|pair| pair[1].number == pair[0].number + 1));
            all.sort_by_key(|scheduled| scheduled.number);
            assert_eq!(all, schedule.games_of(Shard::WHOLE).collect::<Vec<_>>());
        }
    }
}
