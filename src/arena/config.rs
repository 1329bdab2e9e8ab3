//! An engine as the match knows it: its name, its settings, and how to start it.

use std::env::consts::EXE_EXTENSION;
use std::fmt;
use std::path::{self, Path, PathBuf};
use std::process::Command;

use antumbra_core::book::Book;
use antumbra_core::engine::{Level, Options, Query};
use antumbra_study::wording::count;

#[derive(Clone, Debug)]
pub(crate) struct EngineConfig {
    pub(crate) name: String,
    pub(crate) kind: EngineKind,
}

#[derive(Clone, Debug)]
pub(crate) enum EngineKind {
    Builtin(Box<BuiltinConfig>),
    External(ExternalConfig),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum EngineProtocol {
    Gtp,
    NBoard,
}

/// How the built-in engine is made, and how it searches.
#[derive(Clone, Debug)]
pub(crate) struct BuiltinConfig {
    pub(crate) options: Options,
    pub(crate) query: Query,
}

/// An engine that runs in a process of its own.
#[derive(Clone, Debug)]
pub(crate) struct ExternalConfig {
    pub(crate) protocol: EngineProtocol,
    pub(crate) program: String,
    pub(crate) arguments: Vec<String>,
    pub(crate) dir: Option<PathBuf>,
    pub(crate) level: Option<Level>,
    pub(crate) weights: Option<PathBuf>,
    pub(crate) sends_passes: bool,
    /// Whether every game gets a new process.
    pub(crate) restarts: bool,
}

impl ExternalConfig {
    /// The level, if NBoard's `set depth` can carry it.
    pub(super) fn nboard_depth(&self) -> Option<u8> {
        match (self.protocol, self.level) {
            (EngineProtocol::NBoard, Some(Level::Depth(depth))) => Some(depth),
            _ => None,
        }
    }

    /// The arguments as given, and the settings that no protocol can carry.
    fn all_arguments(&self) -> Vec<String> {
        let mut arguments = self.arguments.clone();
        if let Some(level) = self.level.filter(|_| self.nboard_depth().is_none()) {
            arguments.extend(["-l".to_owned(), level.to_string()]);
        }
        if let Some(weights) = &self.weights {
            let path = self.dir.as_ref().and_then(|_| path::absolute(weights).ok());
            arguments.push("--weights".to_owned());
            arguments.push(path.as_ref().unwrap_or(weights).display().to_string());
        }
        arguments
    }

    pub(super) fn command(&self) -> Command {
        // Systems disagree on where a relative program lies once the directory changes.
        let program = Path::new(&self.program);
        let inside = find_program(self.dir.as_deref(), &self.program);
        let path = inside.or((program.components().count() > 1).then(|| program.to_owned()));
        let path = path.and_then(|path| path::absolute(path).ok());
        let mut command = Command::new(path.as_deref().unwrap_or(program));
        command.args(self.all_arguments());
        if let Some(dir) = &self.dir {
            command.current_dir(dir);
        }
        command
    }
}

/// The file that `name` stands for in an engine's directory. As at a Windows prompt, `.exe` is
/// implied there, and the current directory is searched.
pub(super) fn find_program(dir: Option<&Path>, name: &str) -> Option<PathBuf> {
    let path = dir.or(cfg!(windows).then_some(Path::new(".")))?.join(name);
    [path.with_added_extension(EXE_EXTENSION), path].into_iter().find(|path| path.is_file())
}

/// Writes every setting that bears on play, defaults included. A match's id is made from this
/// text, so rewording it would stop stored matches from resuming.
impl fmt::Display for EngineKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            EngineKind::Builtin(setup) => describe_builtin(setup, f),
            EngineKind::External(external) => describe_external(external, f),
        }
    }
}

fn describe_builtin(
    BuiltinConfig { options, query }: &BuiltinConfig,
    f: &mut fmt::Formatter<'_>,
) -> fmt::Result {
    write!(f, "built in")?;
    if let Some(level) = query.level {
        write!(f, ", level {level}")?;
    }
    if let Some(nodes) = query.nodes {
        write!(f, ", {} a move", count(nodes, "node"))?;
    }
    if let Some(time) = query.move_time {
        write!(f, ", {} s a move", time.as_secs_f64())?;
    }
    write!(f, ", {}, hash {} MB", count(options.threads, "thread"), options.hash_mb)?;
    if let Some(seed) = options.seed {
        write!(f, ", seed {seed}")?;
    }
    for (param, value) in options.params.changed() {
        write!(f, ", {}={value}", param.name)?;
    }
    if options.book != Book::default() {
        write!(f, ", {} with spread {}", options.book, options.book_spread.discs())?;
    }
    match &options.weights {
        Some(path) => write!(f, ", weights {}", path.display()),
        None => write!(f, ", built-in weights"),
    }
}

fn describe_external(external: &ExternalConfig, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let protocol = if external.protocol == EngineProtocol::Gtp { "GTP" } else { "NBoard" };
    let words = std::iter::once(external.program.clone()).chain(external.all_arguments());
    write!(f, "{protocol}, `{}`", shell_words::join(words))?;
    if let Some(dir) = &external.dir {
        write!(f, " in {}", dir.display())?;
    }
    match (external.nboard_depth(), external.level) {
        (Some(depth), _) => write!(f, ", depth {depth}")?,
        (None, Some(level)) => write!(f, ", level {level}")?,
        (None, None) => write!(f, ", its own level")?,
    }
    write!(f, ", passes {}", if external.sends_passes { "spoken" } else { "omitted" })?;
    if external.restarts {
        write!(f, ", restarted for each game")?;
    }
    Ok(())
}
