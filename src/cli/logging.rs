//! Where log messages go: to standard error, and to the `--log-file`.

use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::time::SystemTime;

use anyhow::Context;
use env_logger::{Builder, Env, Logger, Target};
use log::{Level, LevelFilter, Log, Metadata, Record};

use crate::protocol::TRAFFIC;

/// Starts logging, at the level of `RUST_LOG`.
pub(super) fn start(file: Option<&Path>) -> anyhow::Result<()> {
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
        writeln!(out, "{}: {}", label(record.level()), one_line(record, ascii))
    });
    builder.build()
}

/// Appends, and names the process: GoGui runs four copies of one command.
fn to_file(path: &Path) -> anyhow::Result<Logger> {
    let file = File::options().create(true).append(true).open(path);
    let file = file.with_context(|| format!("cannot open the log file {}", path.display()))?;
    let mut builder = Builder::from_env(Env::new().default_filter_or("info"));
    builder.filter_module(TRAFFIC, LevelFilter::Debug).target(Target::Pipe(Box::new(file)));
    builder.format(|out, record| {
        let time = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        write!(out, "{:.3} [{}] ", time.as_secs_f64(), std::process::id())?;
        if record.target() != TRAFFIC {
            write!(out, "{}: ", label(record.level()))?;
        }
        writeln!(out, "{}", one_line(record, false))
    });
    Ok(builder.build())
}

fn label(level: Level) -> String {
    if level == Level::Warn { "warning".to_owned() } else { level.as_str().to_lowercase() }
}

/// The message with its control characters escaped and, if asked, all that is not ASCII.
fn one_line(record: &Record, ascii: bool) -> String {
    let mut line = String::new();
    for c in record.args().to_string().chars() {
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
