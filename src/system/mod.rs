//! What the front ends need from the operating system.

pub(crate) mod home;
pub(crate) mod interrupt;
pub(crate) mod invocation;
pub(crate) mod lines;
pub(crate) mod logging;
pub(crate) mod output;
pub(crate) mod termination;
