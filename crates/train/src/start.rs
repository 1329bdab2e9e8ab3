//! The weights that a step of training starts from.

use std::path::Path;

use antumbra_core::eval::Weights;

use crate::corpus::Corpus;
use crate::datagen::stream;
use crate::files::load_weights;
use crate::fit::{Fit, Model};

#[derive(Clone, Copy, PartialEq)]
pub enum Start<'a> {
    BuiltIn,
    File(&'a Path),
    /// A random network.
    Fresh {
        seed: u64,
    },
}

impl Start<'_> {
    pub fn weights(self) -> anyhow::Result<Weights> {
        match self {
            Start::BuiltIn => Ok(Weights::built_in()),
            Start::File(path) => load_weights(path),
            Start::Fresh { seed } => Ok(Model::random(&mut stream(seed, 0))?.to_weights()),
        }
    }

    /// The model for a fit. A `checkpoint` that has been written overrules the start.
    pub fn model(
        self,
        fit: &Fit,
        corpus: &Corpus,
        checkpoint: Option<&Path>,
    ) -> anyhow::Result<Model> {
        let written = checkpoint.filter(|path| path.metadata().is_ok_and(|it| it.len() > 0));
        match (written, self) {
            (Some(path), _) => {
                if let Start::File(unused) = self {
                    load_weights(unused)?;
                }
                if self != Start::BuiltIn {
                    log::warn!("{} exists, so the fit goes on from its weights", path.display());
                }
                Model::load(path)
            }
            (None, Start::Fresh { seed }) => Ok(Model::random(&mut stream(seed, 0))?),
            (None, _) => fit.start_from(self.weights()?, corpus),
        }
    }
}
