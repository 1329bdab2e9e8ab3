//! `Pages` on the heap, for targets with no virtual memory, such as WebAssembly.

use std::io;
use std::ops::{Deref, DerefMut};

use bytemuck::Zeroable;

/// A slice of zeroed values.
pub struct Pages<T>(Box<[T]>);

impl<T: Zeroable> Pages<T> {
    pub fn zeroed(len: usize) -> io::Result<Pages<T>> {
        bytemuck::try_zeroed_slice_box(len)
            .map(Pages)
            .map_err(|()| io::ErrorKind::OutOfMemory.into())
    }
}

impl<T> Deref for Pages<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T> DerefMut for Pages<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.0
    }
}
