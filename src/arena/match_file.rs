//! The file of a match's games: appending to it, resuming from it, and merging several.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::error::ArenaError;
use super::metadata::{self, MatchHeader};
use super::openings::Openings;
use super::plan::MatchPlan;
use super::referee::FinishedGame;
use super::schedule::Schedule;
use super::scoreboard::Scoreboard;
use super::stats::Sprt;
use super::text;
use antumbra_core::board::Color;
use antumbra_core::game::{Game, TimeControl};
use antumbra_core::record::{ErrorKind, Format, Reader, Record};
use antumbra_core::shard::Shard;
use antumbra_core::storage;

/// A file that this run alone appends to. Each game is one write, so a kill spoils at most the
/// last line, and that game is then played again.
pub(crate) struct MatchFile<'a> {
    plan: &'a MatchPlan,
    header: MatchHeader,
    path: PathBuf,
    file: File,
    /// What must be mended before the first new game.
    end: Option<FileEnd>,
    /// Whether we made the file, and have put nothing in it.
    is_unused: bool,
}

impl<'a> MatchFile<'a> {
    /// Opens or makes the file. With a scoreboard to resume, enters this match's games in it.
    pub(crate) fn open(
        path: &Path,
        plan: &'a MatchPlan,
        openings: &mut Openings,
        resume: Option<&mut Scoreboard>,
    ) -> Result<MatchFile<'a>, ArenaError> {
        let (header, failed) = (MatchHeader::of(plan, openings)?, ArenaError::in_file(path));
        let (is_unused, is_stream) = (!path.exists(), path.exists() && !path.is_file());
        let file = match is_stream {
            true => File::options().append(true).open(path).map(Some),
            // Windows cannot shorten a file through a handle that appends.
            false => storage::claim(path, File::options().read(true).create(true)),
        };
        let taken = "another match is writing to it; give each shard its own file";
        let file = file.map_err(&failed)?.ok_or_else(|| refusal(path, taken))?;
        let end = (!is_stream).then(|| FileEnd::of(&file)).transpose().map_err(&failed)?;
        let path = path.to_owned();
        let mut match_file = MatchFile { plan, header, path, file, end, is_unused };
        if let Some(end) = end.filter(|end| end.intact > 0) {
            if !is_ggf(&match_file.file).map_err(&failed)? {
                return Err(refusal(&match_file.path, "it holds something other than GGF games"));
            }
            if resume.is_some() && matches!(openings, Openings::Generated(_)) {
                match_file.adopt_earlier_match(end)?;
            }
            match_file.scan_existing(end, openings, resume)?;
        }
        Ok(match_file)
    }

    fn existing_games(
        &self,
        end: FileEnd,
    ) -> Result<impl Iterator<Item = Result<RecordedGame, ArenaError>>, ArenaError> {
        (&self.file).rewind().map_err(ArenaError::in_file(&self.path))?;
        Ok(games((&self.file).take(end.intact), &self.path))
    }

    /// Takes the id of the one match of another release that has these players and this clock,
    /// unless the file holds games with our own id.
    fn adopt_earlier_match(&mut self, end: FileEnd) -> Result<(), ArenaError> {
        let mut looks_alike = HashMap::new();
        for stored in self.existing_games(end)? {
            let stored = stored?;
            if stored.header.id == self.header.id {
                return Ok(());
            } else if !stored.header.is_of_this_release {
                *looks_alike.entry(stored.header.id).or_insert(true) &= stored.fits(self.plan);
            }
        }
        looks_alike.retain(|_, fits| *fits);
        if let [id] = Vec::from_iter(looks_alike.into_keys())[..] {
            self.header.id = id;
            log::warn!(
                "{}: another release of antumbra began this match, so only its engines' names and \
                 its clock are checked",
                self.path.display()
            );
        }
        Ok(())
    }

    fn scan_existing(
        &self,
        end: FileEnd,
        openings: &mut Openings,
        mut resume: Option<&mut Scoreboard>,
    ) -> Result<(), ArenaError> {
        let (path, mut ours, mut others) = (self.path.as_path(), 0, 0);
        for stored in self.existing_games(end)? {
            match (stored, resume.as_deref_mut()) {
                (Ok(RecordedGame { header, played, .. }), scoreboard)
                    if header.id == self.header.id =>
                {
                    ours += 1;
                    if let Some(scoreboard) = scoreboard {
                        if !header.is_of_this_release {
                            openings.keep(&played);
                        }
                        scoreboard.add(played);
                    }
                }
                (Err(error), Some(_)) => return Err(error),
                _ => others += 1,
            }
        }
        match resume {
            None if ours > 0 => {
                Err(refusal(path, "it holds games of this match; add --resume, or name a new file"))
            }
            Some(_) if ours == 0 && others > 0 => Err(refusal(
                path,
                "its games are from a different match; to resume it, give the same engines, \
                 weights, books, openings, seed and limit",
            )),
            _ => Ok(()),
        }
    }

    /// Appends a game, and the account of any forfeit to `FILE.log`.
    pub(crate) fn append(&mut self, played: &FinishedGame) -> Result<(), ArenaError> {
        let mut line = Format::Ggf.text(&metadata::to_record(played, &self.header, self.plan));
        if let Some(FileEnd { intact, is_torn, lacks_newline }) = self.end.take() {
            if is_torn {
                self.file.set_len(intact).map_err(ArenaError::in_file(&self.path))?;
            } else if lacks_newline {
                line.insert(0, '\n');
            }
            self.file.seek(SeekFrom::End(0)).map_err(ArenaError::in_file(&self.path))?;
        }
        self.is_unused = false;
        self.file.write_all(line.as_bytes()).map_err(ArenaError::in_file(&self.path))?;
        let account = text::forfeit(played, &self.plan.names()).filter(|_| self.path.is_file());
        if let Some(account) = account {
            let path = self.path.with_added_extension("log");
            let log = File::options().append(true).create(true).open(&path);
            if let Err(error) = log.and_then(|mut log| log.write_all((account + "\n\n").as_bytes()))
            {
                log::warn!("cannot write {}: {error}", path.display());
            }
        }
        Ok(())
    }

    /// Waits for the games to reach the disk. An empty shard keeps its file, for merging.
    pub(crate) fn close(mut self) -> Result<(), ArenaError> {
        self.is_unused = false;
        let synced = if self.path.is_file() { storage::sync(&self.file) } else { Ok(()) };
        synced.map_err(ArenaError::in_file(&self.path))
    }
}

impl Drop for MatchFile<'_> {
    fn drop(&mut self) {
        if self.is_unused {
            let _ = fs::remove_file(&self.path);
        }
    }
}

/// How a file ends.
#[derive(Clone, Copy)]
struct FileEnd {
    /// Its length without a last game of ours that was cut short.
    intact: u64,
    is_torn: bool,
    lacks_newline: bool,
}

impl FileEnd {
    fn of(mut file: &File) -> io::Result<FileEnd> {
        const MAX_GAME_BYTES: u64 = 16 << 10;
        let length = file.metadata()?.len();
        let mut tail = Vec::new();
        file.seek(SeekFrom::Start(length.saturating_sub(MAX_GAME_BYTES)))?;
        file.take(length.min(MAX_GAME_BYTES)).read_to_end(&mut tail)?;
        let last = tail.rsplit(|&byte| byte == b'\n').next().unwrap_or_default();
        let ours = format!("(;GM[Othello]PC[{}", metadata::NAME);
        let is_torn = !last.is_empty()
            && last.iter().zip(ours.as_bytes()).all(|(found, expected)| found == expected)
            && !last.windows(2).any(|pair| pair == b";)");
        let intact = length - if is_torn { last.len() as u64 } else { 0 };
        Ok(FileEnd { intact, is_torn, lacks_newline: !last.is_empty() })
    }
}

fn is_ggf(mut file: &File) -> io::Result<bool> {
    let mut head = Vec::new();
    file.rewind()?;
    file.take(4096).read_to_end(&mut head)?;
    let head = String::from_utf8_lossy(&head).to_ascii_lowercase();
    Ok(head.trim().is_empty() || head.contains("gm[othello]"))
}

struct RecordedGame {
    header: MatchHeader,
    played: FinishedGame,
    names: [Option<String>; 2],
    clock: Option<TimeControl>,
}

impl RecordedGame {
    /// Whether all that a record shows of its match agrees with `plan`.
    fn fits(&self, plan: &MatchPlan) -> bool {
        let name = |engine: usize| plan.engines.get(engine).map(|config| config.name.clone());
        // GGF rounds a clock to whole seconds.
        let as_written = |clock| {
            let mut record = Record::new(Game::default());
            record.time_controls = [clock; 2];
            Format::Ggf.text(&record)
        };
        self.header.schedule == Schedule { games: self.header.schedule.games, ..plan.schedule }
            && self.names == self.played.scheduled.players.map(name)
            && as_written(self.clock) == as_written(metadata::recorded_clock(plan))
    }
}

/// The games that matches wrote, among any others.
fn games(input: impl Read, path: &Path) -> impl Iterator<Item = Result<RecordedGame, ArenaError>> {
    (1u64..).zip(Reader::new(input).with_path(path)).filter_map(move |(place, record)| {
        let record = match record {
            Ok(record) => record,
            Err(error) if matches!(error.kind(), ErrorKind::NoGame) => return None,
            Err(error) => return Some(Err(error.into())),
        };
        let (names, clock) = (record.players.clone(), record.time_controls[0]);
        let read = metadata::from_record(record).transpose()?;
        let stored = read.map(|(header, played)| RecordedGame { header, played, names, clock });
        Some(stored.map_err(|why| refusal(path, &format!("game {place}: {why}"))))
    })
}

/// Opens a file of games that may still be growing, or standard input for `-`.
fn whole_games(path: &Path) -> io::Result<Box<dyn Read>> {
    if path == Path::new("-") {
        return Ok(Box::new(io::stdin()));
    }
    let mut file = File::open(path)?;
    if !path.is_file() {
        return Ok(Box::new(file));
    }
    let end = FileEnd::of(&file)?;
    file.rewind()?;
    Ok(Box::new(file.take(end.intact)))
}

/// The engines' names and the games of one match, from its files. A game that appears twice
/// counts once. `sprt` replaces the match's own test.
pub(crate) fn merge(
    paths: &[PathBuf],
    sprt: Option<Sprt>,
) -> Result<(Vec<String>, Scoreboard), ArenaError> {
    let (mut found, mut header, mut names) = (Vec::new(), None::<MatchHeader>, Vec::new());
    // Resuming may change the length and the test, so each file's last game has the say.
    let mut latest = vec![None; paths.len()];
    for (path, latest) in paths.iter().zip(&mut latest) {
        for stored in games(whole_games(path).map_err(ArenaError::in_file(path))?, path) {
            let stored = stored?;
            let known = header.get_or_insert(stored.header);
            let shape = |header: &MatchHeader| {
                (header.id, header.schedule.engines, header.schedule.gauntlet)
            };
            if shape(known) != shape(&stored.header) {
                let (one, other) = (known.id, stored.header.id);
                let mut why =
                    format!("it holds games of a different match (id {other}, not {one})");
                if known.is_of_this_release != stored.header.is_of_this_release {
                    why += "; the shards of a match must all be begun by one release";
                }
                return Err(refusal(path, &why));
            }
            *latest = Some(stored.header);
            names.resize(known.schedule.engines, None);
            for color in Color::BOTH {
                let engine = stored.played.scheduled.players[color.index()];
                names[engine].clone_from(&stored.names[color.index()]);
            }
            found.push(stored.played);
        }
    }
    let longest = latest.into_iter().flatten().max_by_key(|header| header.schedule.games);
    let header = longest.ok_or(ArenaError::Merge("the files hold no game from `match --out`"))?;
    let sprt = sprt.or(header.sprt);
    if sprt.is_some() && header.schedule.engines > 2 {
        return Err(ArenaError::Merge("an SPRT compares two engines, and this match has more"));
    }
    let mut scoreboard = Scoreboard::new(header.schedule, Shard::WHOLE, sprt);
    found.into_iter().for_each(|played| scoreboard.add(played));
    let named = |(name, place): (Option<_>, u32)| name.unwrap_or_else(|| format!("engine {place}"));
    Ok((names.into_iter().zip(1..).map(named).collect(), scoreboard))
}

fn refusal(path: &Path, why: &str) -> ArenaError {
    ArenaError::File { path: path.to_owned(), cause: why.to_owned() }
}
