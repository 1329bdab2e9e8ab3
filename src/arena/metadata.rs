//! A match's games as records. What GGF has no tag for goes in its free text, `PC`:
//!
//! `antumbra-match 1 id=1f0c9a2e game=7 games=100 engines=2 release=0.2.0 opening=8 cpu=0.25,0.1`
//!
//! The number after the name is the version of this metadata.

use std::fmt::{self, Write};
use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;
use std::str::FromStr;
use std::time::{Duration, SystemTime};

use nom::bytes::complete::{tag, take_till};
use nom::character::complete::{alpha1, char, space1, u32 as number};
use nom::combinator::{eof, rest};
use nom::multi::many0;
use nom::sequence::{preceded, separated_pair};
use nom::{IResult, Parser, branch::alt};

use super::config::EngineKind;
use super::diagnostics::Diagnostics;
use super::error::ArenaError;
use super::openings::Openings;
use super::plan::MatchPlan;
use super::player::ForfeitReason;
use super::referee::{Ending, FinishedGame, Forfeit};
use super::rules::Limit;
use super::schedule::Schedule;
use super::stats::Sprt;
use antumbra_core::board::Color;
use antumbra_core::game::TimeControl;
use antumbra_core::record::{self, Format, Note, Reason, Record};

pub(super) const NAME: &str = "antumbra-match";
const VERSION: u32 = 1;
const RELEASE: &str = env!("CARGO_PKG_VERSION");

/// Tells a match from any other whose games would differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct MatchId(u32);

impl fmt::Display for MatchId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:08x}", self.0)
    }
}

/// What every game of a match says about the whole.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct MatchHeader {
    pub(super) id: MatchId,
    pub(super) schedule: Schedule,
    pub(super) sprt: Option<Sprt>,
    /// Another release may have other weights, which generate other openings, and so another id.
    pub(super) is_of_this_release: bool,
}

impl MatchHeader {
    /// The id leaves out what a resumed match may change, such as its length.
    pub(crate) fn of(plan: &MatchPlan, openings: &mut Openings) -> Result<MatchHeader, ArenaError> {
        let mut hasher = crc32fast::Hasher::new();
        for config in &plan.engines {
            hasher.update(format!("{}: {}\n", config.name, config.kind).as_bytes());
            let (weights, book) = match &config.kind {
                EngineKind::Builtin(setup) => (&setup.options.weights, setup.options.book.path()),
                EngineKind::External(external) => (&external.weights, None),
            };
            // Weights are trained, and books grown, under their old names.
            for path in weights.as_deref().into_iter().chain(book).filter(|path| path.is_file()) {
                hash_file(&mut hasher, path).map_err(ArenaError::in_file(path))?;
            }
        }
        let times = match plan.rules.limit {
            Limit::Level => vec![],
            Limit::MoveTime(time) => vec![time],
            Limit::Clock(control) => vec![control.main, control.increment],
        };
        for time in times {
            hasher.update(&time.as_nanos().to_le_bytes());
        }
        hasher.update(&plan.seed.to_le_bytes());
        hasher.update(&[u8::from(plan.schedule.gauntlet)]);
        for line in openings.sample() {
            hasher.update(Format::Transcript.text(&Record::new(line)).as_bytes());
        }
        let id = MatchId(hasher.finalize());
        Ok(MatchHeader { id, schedule: plan.schedule, sprt: plan.sprt, is_of_this_release: true })
    }
}

/// In pieces, since a book may be larger than memory.
fn hash_file(hasher: &mut crc32fast::Hasher, path: &Path) -> io::Result<()> {
    let mut file = BufReader::new(File::open(path)?);
    while let piece @ [_, ..] = file.fill_buf()? {
        hasher.update(piece);
        let length = piece.len();
        file.consume(length);
    }
    Ok(())
}

pub(super) fn to_record(played: &FinishedGame, header: &MatchHeader, plan: &MatchPlan) -> Record {
    let mut record = Record::new(played.game.clone());
    record.players = played.scheduled.players.map(|engine| Some(plan.engines[engine].name.clone()));
    record.date = Some(record::timestamp(SystemTime::now()));
    record.place = Some(pc_tag(played, header));
    record.notes = played.times.iter().map(|&time| Note::new(None, time)).collect();
    record.time_controls = [recorded_clock(plan); 2];
    if let Ending::Forfeit(forfeit) = &played.ending {
        let reason = match forfeit.fault {
            ForfeitReason::Time | ForfeitReason::Stall => Reason::Timeout,
            ForfeitReason::Resignation => Reason::Resignation,
            _ => Reason::Forfeit,
        };
        record.ending = Some(record::Ending::win(!forfeit.by, reason));
    }
    record
}

pub(super) fn recorded_clock(plan: &MatchPlan) -> Option<TimeControl> {
    match plan.rules.limit {
        Limit::Level => None,
        Limit::MoveTime(time) => Some(TimeControl::new(time, time)),
        Limit::Clock(control) => Some(control),
    }
}

fn pc_tag(played: &FinishedGame, MatchHeader { id, schedule, sprt, .. }: &MatchHeader) -> String {
    let seconds = |cpu: Duration| format!("{}.{:06}", cpu.as_secs(), cpu.subsec_micros());
    let [black, white] = played.cpu.map(|cpu| cpu.map_or("?".to_owned(), seconds));
    let (game, Schedule { games, engines, gauntlet }) = (played.scheduled.number, schedule);
    let mut text = format!("{NAME} {VERSION} id={id} game={game} games={games} engines={engines}");
    if *gauntlet {
        text += " format=gauntlet";
    }
    if let Some(Sprt { elo0, elo1 }) = sprt {
        let _ = write!(text, " sprt={elo0},{elo1}");
    }
    let _ = write!(text, " release={RELEASE} opening={} cpu={black},{white}", played.opening);
    if let Ending::Forfeit(forfeit) = &played.ending {
        // Some readers hold no more than 255 bytes of a tag. The log has the rest.
        let detail = &forfeit.detail[..forfeit.detail.floor_char_boundary(80)];
        let _ = write!(text, " forfeit={},{}: {detail}", forfeit.by, forfeit.fault);
    }
    text
}

/// The game that a record holds; `None` if no match wrote it.
pub(super) fn from_record(record: Record) -> Result<Option<(MatchHeader, FinishedGame)>, String> {
    let Some(text) = record.place.as_deref().filter(|text| text.starts_with(NAME)) else {
        return Ok(None);
    };
    if version(text).is_ok_and(|(_, version)| version > VERSION) {
        return Err("it was written by a later version of antumbra".to_owned());
    }
    let read = fields(text).ok().and_then(|(_, fields)| fields.read(&record));
    read.map(Some).ok_or_else(|| "its PC tag is damaged, or does not fit its moves".to_owned())
}

struct TagFields<'a> {
    pairs: Vec<(&'a str, &'a str)>,
    detail: &'a str,
}

fn version(text: &str) -> IResult<&str, u32> {
    preceded((tag(NAME), space1), number).parse(text)
}

fn fields(text: &str) -> IResult<&str, TagFields<'_>> {
    let pair = separated_pair(alpha1, char('='), take_till(|c| c == ' ' || c == ':'));
    let detail = alt((eof, preceded(char(':'), rest)));
    preceded(version, (many0(preceded(space1, pair)), detail))
        .map(|(pairs, detail)| TagFields { pairs, detail })
        .parse(text)
}

impl TagFields<'_> {
    fn text(&self, key: &str) -> Option<&str> {
        self.pairs.iter().find(|pair| pair.0 == key).map(|pair| pair.1)
    }

    fn value<T: FromStr>(&self, key: &str) -> Option<T> {
        self.text(key)?.parse().ok()
    }

    fn header(&self) -> Option<MatchHeader> {
        let (engines, games) = (self.value("engines")?, self.value("games")?);
        let schedule =
            Schedule { engines, games, gauntlet: self.text("format") == Some("gauntlet") };
        let sprt = match self.text("sprt").map(|bounds| bounds.split_once(',')) {
            Some(bounds) => Some(Sprt::new(bounds?.0.parse().ok()?, bounds?.1.parse().ok()?)?),
            None => None,
        };
        let id = MatchId(u32::from_str_radix(self.text("id")?, 16).ok()?);
        let is_of_this_release = self.text("release") == Some(RELEASE);
        schedule.is_valid().then_some(MatchHeader { id, schedule, sprt, is_of_this_release })
    }

    fn ending(&self, record: &Record) -> Option<Ending> {
        let Some(forfeit) = self.text("forfeit") else {
            return record.game.outcome().map(Ending::PlayedOut);
        };
        let (by, fault) = forfeit.split_once(',')?;
        Some(Ending::Forfeit(Box::new(Forfeit {
            by: Color::BOTH.into_iter().find(|color| color.to_string() == by)?,
            fault: ForfeitReason::ALL.into_iter().find(|known| known.to_string() == fault)?,
            detail: self.detail.trim().to_owned(),
            diagnostics: Diagnostics::default(),
        })))
    }

    fn read(&self, record: &Record) -> Option<(MatchHeader, FinishedGame)> {
        let (header, turns) = (self.header()?, record.game.turns().len());
        let seconds = |text: &str| {
            Some(Duration::from_micros((text.parse::<f64>().ok()? * 1e6).round() as u64))
        };
        let (black, white) = self.text("cpu")?.split_once(',')?;
        let played = FinishedGame {
            scheduled: header.schedule.game(self.value("game")?)?,
            game: record.game.clone(),
            opening: self.value("opening").filter(|&opening| opening <= turns)?,
            times: (0..turns).map(|turn| record.note(turn).time).collect(),
            ending: self.ending(record)?,
            cpu: [seconds(black), seconds(white)],
        };
        Some((header, played))
    }
}
