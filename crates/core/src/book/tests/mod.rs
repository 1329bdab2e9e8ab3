//! Tests of whole books.

mod files;
mod fixtures;
mod graphs;
mod growth;
