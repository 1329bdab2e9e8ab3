//! Solves that are stopped and resumed, or spread over many processes.

mod checkpoints;
mod jobs;
mod shards;
