//! Tests that drive the real binary through its standard streams.

mod support;

mod usage;
