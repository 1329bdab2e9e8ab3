//! The option `--games`, which takes every file that a glob gives it.

use std::path::{Path, PathBuf};

use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};

const ID: &str = "games";

/// The values after each `--games`. The command's own argument may be among the later ones.
pub(super) struct GameFilesArgs(Vec<Vec<PathBuf>>);

impl GameFilesArgs {
    /// The files of games, and the values that `is_argument` claims for the command. It is given
    /// the first value after that `--games`, which is never claimed, and a later one.
    pub(super) fn split(
        &self,
        is_argument: impl Fn(&Path, &Path) -> bool,
    ) -> (Vec<PathBuf>, Vec<PathBuf>) {
        let (mut games, mut arguments) = (Vec::new(), Vec::new());
        for (first, later) in self.0.iter().filter_map(|values| values.split_first()) {
            games.push(first.clone());
            for value in later {
                let list = if is_argument(first, value) { &mut arguments } else { &mut games };
                list.push(value.clone());
            }
        }
        (games, arguments)
    }
}

// The derive cannot keep the occurrences of an option apart.
impl clap::Args for GameFilesArgs {
    fn augment_args(command: Command) -> Command {
        let arg = Arg::new(ID).long(ID).value_name("FILE").value_parser(value_parser!(PathBuf));
        command.arg(arg.num_args(1..).action(ArgAction::Append))
    }

    fn augment_args_for_update(command: Command) -> Command {
        GameFilesArgs::augment_args(command)
    }
}

impl clap::FromArgMatches for GameFilesArgs {
    fn from_arg_matches(matches: &ArgMatches) -> Result<GameFilesArgs, clap::Error> {
        let occurrences = matches.get_occurrences::<PathBuf>(ID).into_iter().flatten();
        Ok(GameFilesArgs(occurrences.map(|values| values.cloned().collect()).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        GameFilesArgs::from_arg_matches(matches).map(|args| *self = args)
    }
}
