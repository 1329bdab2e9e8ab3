//! The file of what a person has learned.

use std::io;
use std::path::{Path, PathBuf};

use antumbra_study::progress::Progress;

use super::toml_store::{self, ReadError};

pub(crate) fn path(home: &Path) -> PathBuf {
    home.join("progress.toml")
}

/// Reads the file. If there is none, nothing has been learned yet.
pub(crate) fn read(home: &Path) -> Result<Progress, ReadError> {
    Ok(toml_store::read(&path(home), Progress::VERSION)?.unwrap_or_default())
}

pub(crate) fn write(home: &Path, progress: &Progress) -> io::Result<()> {
    toml_store::write(&path(home), &toml::to_string(progress).map_err(io::Error::other)?)
}

#[cfg(test)]
mod tests {
    use std::time::{Duration, UNIX_EPOCH};

    use antumbra_core::board::Position;
    use antumbra_core::board::testing::after;
    use antumbra_core::engine::Level;
    use antumbra_study::progress::{Question, Standing};

    use super::*;

    const VERSION_1: &str = r#"version = 1
adaptive = "novice3"

[repertoire."---------------------------OX------XO--------------------------- X"]
streak = 2
due = "1970-01-04"

[puzzles."---------------------------OX------XXX-------------------------- O"]
streak = 0
due = "1970-01-01"
"#;

    #[test]
    fn version_1_still_opens() {
        let home = tempfile::tempdir().unwrap();
        std::fs::write(path(home.path()), VERSION_1).unwrap();
        let progress = read(home.path()).unwrap();
        assert_eq!(
            (progress.adaptive(), progress.due_puzzles(UNIX_EPOCH)),
            (Level::Novice(3), vec![after("f5")])
        );
        let on = |day: u64| {
            progress.standing(
                Question::Repertoire(Position::START),
                UNIX_EPOCH + Duration::from_secs(day * 86_400),
            )
        };
        assert_eq!([on(2), on(3)], [Standing::Resting, Standing::Due]);
        write(home.path(), &progress).unwrap();
        assert_eq!(std::fs::read_to_string(path(home.path())).unwrap(), VERSION_1);
        std::fs::write(path(home.path()), VERSION_1.replace("1970-01-04", "04/01/1970")).unwrap();
        assert!(read(home.path()).unwrap_err().to_string().contains("04/01/1970"));
    }
}
