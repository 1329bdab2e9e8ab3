//! Files of the jobs and results of a proof, with one on each line.

use std::io::{self, BufReader, Read};
use std::path::PathBuf;

use anyhow::{Context, bail, ensure};
use encoding_rs_io::DecodeReaderBytes;

use super::argument::is_output;
use crate::system::lines::{Line, Lines};
use antumbra_study::proof::ProofJob;
use antumbra_study::wording::shown;

/// A job, and its place, as `jobs.jsonl: line 3`.
pub(crate) type InputJob = anyhow::Result<(String, ProofJob)>;

pub(crate) fn proof_jobs(files: Vec<PathBuf>) -> impl Iterator<Item = InputJob> {
    files.into_iter().flat_map(|path| {
        let name = if path == *"-" { "stdin".to_owned() } else { shown(&path) };
        let open = || -> anyhow::Result<Box<dyn Read>> {
            ensure!(!is_output(&path), "the output is going to it");
            ensure!(!path.is_dir(), "it is a folder");
            Ok(if path == *"-" {
                Box::new(io::stdin())
            } else {
                Box::new(std::fs::File::open(&path)?)
            })
        };
        let (lines, failure) = match open().with_context(|| format!("cannot read {name}")) {
            Ok(input) => (Some(Lines::new(BufReader::new(DecodeReaderBytes::new(input)))), None),
            Err(error) => (None, Some(Err(error))),
        };
        let numbered = lines.into_iter().flatten().zip(1_u64..);
        let filled =
            numbered.filter(|(line, _)| !line.as_ref().is_ok_and(|it| it.text().trim().is_empty()));
        failure.into_iter().chain(filled.map(move |(line, number)| {
            let place = format!("{name}: line {number}");
            Ok((place.clone(), parse(line).context(place)?))
        }))
    })
}

fn parse(line: io::Result<Line>) -> anyhow::Result<ProofJob> {
    match line? {
        Line::Whole(text) => Ok(ProofJob::parse(&text)?),
        Line::TooLong(_) => bail!("it is too long for a job"),
    }
}
