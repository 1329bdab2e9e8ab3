//! Cutting text into games, and telling the format of each.

use std::io::Read;
use std::sync::Arc;

use super::csv::CsvLayout;
use super::error::{Error, ErrorKind, RECORD_LIMIT};
use super::labels::{Label, labelled};
use super::model::Record;
use super::source::TextSource;
use super::text::{clean, excerpt};
use super::unfinished::is_unfinished;
use super::{diagram, ggf, json, lines, pgn, saves, sgf, tagged};

/// Finds a place in text, or `None` if more text is needed.
type Finder = fn(&str) -> Option<usize>;

/// Reads the text of one game that a session saved, or says what is wrong with it.
pub type ReadSave = fn(&str) -> Result<Record, String>;

/// Tells the format anew for each game, so that joined files and mixed pastes can be read.
pub(super) struct TextReader<R> {
    source: TextSource<R>,
    /// How to find the next game after one that was too long.
    recovery: Option<Finder>,
    /// Set by a header row, for the rest of the input.
    table: Option<Arc<CsvLayout>>,
    /// The error to report for the first title, should no game follow it.
    first_title: Option<Error>,
    /// The last title and the labels since the last game, which speak of the next.
    title: String,
    labels: Vec<(Label, String)>,
    /// Whether the last game had its labels below it.
    had_labels_below: bool,
    read_save: Option<ReadSave>,
    has_games: bool,
    /// Whether a blank line has come since the last game.
    after_blank: bool,
}

impl<R: Read> TextReader<R> {
    pub(super) fn new(source: TextSource<R>, read_save: Option<ReadSave>) -> TextReader<R> {
        TextReader {
            source,
            recovery: None,
            table: None,
            first_title: None,
            title: String::new(),
            labels: Vec::new(),
            had_labels_below: false,
            read_save,
            has_games: false,
            after_blank: false,
        }
    }

    /// The outer error ends the input; the inner one spoils one game.
    pub(super) fn next(&mut self) -> Result<Option<Result<Record, Error>>, Error> {
        if let Some(find) = self.recovery.take() {
            self.source.consume(self.source.text().floor_char_boundary(RECORD_LIMIT));
            self.source.skip_to(find)?;
        }
        loop {
            // In a table, a tab at the start of a row is an empty cell.
            let keeps_tabs = self.table.is_some();
            let begins = |c: char| !c.is_whitespace() || keeps_tabs && c == '\t';
            self.source.skip_to(|text| text.find(begins))?;
            let above = self.source.lines_read();
            self.after_blank |= self.source.after_blank();
            if self.source.text().is_empty() {
                let nothing = self.first_title.take().unwrap_or(ErrorKind::NoGame.into());
                return if self.has_games { Ok(None) } else { Err(nothing) };
            }
            match self.item().transpose() {
                Some(Err(error)) if error.is_io() => return Err(error),
                Some(game) => {
                    (self.has_games, self.after_blank) = (true, false);
                    self.title.clear();
                    self.labels.clear();
                    return Ok(Some(game.map_err(|error| error.offset_by_lines(above))));
                }
                None => {}
            }
        }
    }

    /// Reads what begins here: a game, or `None` for something that holds none.
    fn item(&mut self) -> Result<Option<Record>, Error> {
        if let Some(table) = self.table.clone() {
            return self.row(&table);
        }
        let head = self.source.peek(256)?;
        let opening = head.split_inclusive(['[', '\n']).next().unwrap_or_default();
        // JSON has names before its first bracket, and they must stay as they are.
        let wide = !opening.is_ascii() && json::prefix(head).is_err();
        if wide && has_syntax(&clean(head)) && self.source.clean_all() {
            return Ok(None);
        }
        let head = self.source.peek(256)?;
        let first_line = head.lines().next().unwrap_or_default();
        // A game may follow a label, or a command such as `set game`, on its line.
        let labelled = tagged::next_game(first_line).filter(|&at| {
            !lines::resembles_game(&head[..at]) && !lines::is_comment(head) && !pgn::begins(head)
        });
        if let Ok((_, lead)) = json::prefix(head) {
            let lead = lead.len();
            self.source.consume(lead);
            self.framed(json::end, json::next_game, json::read).map(Some)
        } else if let Some(lead) =
            tagged::prefix(head).ok().map(|(_, lead)| lead.len()).or(labelled)
        {
            self.source.consume(lead);
            let read =
                |text: &str| if tagged::is_ggf(text) { ggf::read(text) } else { sgf::read(text) };
            self.framed(tagged::end, tagged::next_game, read).map(Some)
        } else if pgn::begins(head) {
            let length = self.source.frame_or_pause(pgn::end, |text| !is_unfinished(text));
            self.read_frame(length, pgn::next_game, pgn::read).map(Some)
        } else if pgn::begins_bare(first_line) {
            self.framed(pgn::bare_end, line_end, pgn::read).map(Some)
        } else if saves::begins(head) {
            let read = self.read_save.unwrap_or(|_| Err("only `antumbra` reads its saves".into()));
            let length = self.source.frame_or_pause(saves::end, saves::is_whole);
            self.read_frame(length, line_end, |text| read(text).map_err(Error::malformed)).map(Some)
        } else {
            self.line()
        }
    }

    fn row(&mut self, table: &CsvLayout) -> Result<Option<Record>, Error> {
        // A quote that is never closed must not take the other rows with it.
        let line = self.source.frame(line_end).inspect_err(|_| self.recovery = Some(line_end))?;
        let length = self.source.frame(|text| table.row_end(text)).ok();
        let length =
            length.filter(|&length| table.is_row(&self.source.text()[..length])).unwrap_or(line);
        let row = self.source.text()[..length].to_owned();
        self.source.consume(length);
        if let Some(table) = CsvLayout::from_header(&row) {
            self.table = Some(Arc::new(table));
            return Ok(None);
        }
        if row.starts_with('#') && !table.is_row(&row) { Ok(None) } else { table.read(&row) }
    }

    fn line(&mut self) -> Result<Option<Record>, Error> {
        let number = self.source.lines_read();
        let raw = self.framed(line_end, line_end, |raw| Ok(raw.to_owned()))?;
        let line = lines::tidy(&raw);
        if let Some(diagram) = diagram::read(&mut self.source, &line, &self.title) {
            return self.with_labels(diagram);
        }
        if let Some(label) = labelled(&raw) {
            self.labels.retain(|earlier| earlier.0 != label.0);
            self.labels.push(label);
            return Ok(None);
        }
        if lines::is_decoration(&line) {
            return Ok(None);
        }
        self.table = CsvLayout::from_header(&raw).map(Arc::new);
        if self.table.is_some() {
            return Ok(None);
        }
        if lines::resembles_game(&line) {
            let game = lines::read_wrapped(&mut self.source, &line);
            return self.with_labels(game);
        }
        let error = Error::malformed(format!("`{}` is not a game or a position", excerpt(&line)));
        self.title.clone_from(&line);
        if !self.has_games {
            self.first_title.get_or_insert(error.offset_by_lines(number));
            return Ok(None);
        }
        // Among games, words are a title only if they stand apart or the first game had one too.
        let may_be_title = self.after_blank || self.first_title.is_some();
        if may_be_title && lines::is_title(&line) { Ok(None) } else { Err(error) }
    }

    /// Gives a game the labels above it or, if there are none, those below.
    fn with_labels(&mut self, game: Result<Record, Error>) -> Result<Option<Record>, Error> {
        if self.labels.is_empty() {
            self.labels = lines::labels_below(&mut self.source, self.had_labels_below);
            self.had_labels_below = !self.labels.is_empty();
        }
        let mut record = game?;
        self.labels.iter().try_for_each(|(label, value)| label.apply(&mut record, value))?;
        Ok(Some(record))
    }

    /// Reads the text up to `end` with `read`. If it is too long, `recovery` finds the next game.
    fn framed<T>(
        &mut self,
        end: Finder,
        recovery: Finder,
        read: impl FnOnce(&str) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let length = self.source.frame(end);
        self.read_frame(length, recovery, read)
    }

    fn read_frame<T>(
        &mut self,
        length: Result<usize, Error>,
        recovery: Finder,
        read: impl FnOnce(&str) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let length = length.inspect_err(|_| self.recovery = Some(recovery))?;
        let result = read(&self.source.text()[..length]);
        self.source.consume(length);
        result
    }
}

/// Whether a game in GGF, SGF, PGN or JSON begins here.
fn has_syntax(text: &str) -> bool {
    tagged::prefix(text).is_ok() || pgn::begins(text) || json::prefix(text).is_ok()
}

fn line_end(text: &str) -> Option<usize> {
    Some(text.find('\n')? + 1)
}
