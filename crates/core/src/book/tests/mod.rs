//! Tests of whole books.

mod files;
mod fixtures;
mod graphs;
mod growth;
mod over_built_in;
