//! Where log messages go: to standard error, and to the `--log-file`.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, ensure};
use env_logger::{Builder, Env, Logger, Target};
use log::{Level, LevelFilter, Log, Metadata, Record};

use antumbra_core::storage;

/// The log target of every line received and sent.
pub(crate) const TRAFFIC: &str = "antumbra::traffic";

/// Starts logging, at the level of `RUST_LOG`.
pub(crate) fn start(file: Option<&Path>) -> anyhow::Result<()> {
    let loggers: Vec<_> =
        [Some(to_stderr()), file.map(to_file).transpose()?].into_iter().flatten().collect();
    log::set_max_level(loggers.iter().map(Logger::filter).max().unwrap_or(LevelFilter::Off));
    Ok(log::set_boxed_logger(Box::new(Tee(loggers)))?)
}

/// NBoard reads this stream too, so each message is one ASCII line that starts with no keyword.
fn to_stderr() -> Logger {
    let ascii = !io::stderr().is_terminal();
    let mut builder = Builder::from_env(Env::new().default_filter_or("warn"));
    builder.format(move |out, record| {
        writeln!(out, "{}: {}", label(record.level()), one_line(record.args(), ascii))
    });
    builder.build()
}

/// Appends, and names the process: GoGui runs four copies of one command.
fn to_file(path: &Path) -> anyhow::Result<Logger> {
    let file =
        open(path).with_context(|| format!("cannot open the log file {}", path.display()))?;
    let mut builder = Builder::from_env(Env::new().default_filter_or("info"));
    let file = LogFile { file, path: path.to_owned(), has_failed: false };
    builder.filter_module(TRAFFIC, LevelFilter::Debug).target(Target::Pipe(Box::new(file)));
    builder.format(|out, record| {
        let time = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        write!(out, "{:.3} [{}] ", time.as_secs_f64(), std::process::id())?;
        if record.target() != TRAFFIC {
            write!(out, "{}: ", label(record.level()))?;
        }
        writeln!(out, "{}", one_line(record.args(), false))
    });
    Ok(builder.build())
}

/// Lines at the end of a book, or of weights, would ruin them.
fn open(path: &Path) -> anyhow::Result<File> {
    let is_binary = path.is_file() && storage::start_of(path).is_ok_and(|start| start.contains(&0));
    ensure!(!is_binary, "it exists, and is not text");
    Ok(File::options().create(true).append(true).open(path)?)
}

/// Tells of its first failure, which the logger would drop in silence.
struct LogFile {
    file: File,
    path: PathBuf,
    has_failed: bool,
}

impl Write for LogFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write_all(bytes).map(|()| bytes.len()).inspect_err(|error| {
            if !std::mem::replace(&mut self.has_failed, true) {
                // Not through the log, which is waiting for this very write.
                let message = format!("cannot write the log file {}: {error}", self.path.display());
                let _ = writeln!(io::stderr(), "warning: {}", one_line(message, true));
            }
        })
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

fn label(level: Level) -> String {
    if level == Level::Warn { "warning".to_owned() } else { level.as_str().to_lowercase() }
}

/// The message with its control characters escaped and, if asked, all that is not ASCII.
fn one_line(message: impl Display, ascii: bool) -> String {
    let mut line = String::new();
    for c in message.to_string().chars() {
        if c.is_control() || (ascii && !c.is_ascii()) {
            line.extend(c.escape_default());
        } else {
            line.push(c);
        }
    }
    line
}

/// Offers each message to several loggers, each with its own filter.
struct Tee(Vec<Logger>);

impl Log for Tee {
    fn enabled(&self, metadata: &Metadata) -> bool {
        self.0.iter().any(|logger| logger.enabled(metadata))
    }

    fn log(&self, record: &Record) {
        self.0.iter().for_each(|logger| logger.log(record));
    }

    fn flush(&self) {}
}
