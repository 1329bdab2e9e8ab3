//! `Pages` in an anonymous mapping, on huge pages where the system has them.
#![allow(unsafe_code)]

use std::io;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use bytemuck::Zeroable;
use memmap2::{MmapMut, MmapRaw};

const HUGE_PAGE: usize = 2 << 20;

/// A slice of zeroed values that are never dropped. It takes up memory only as it is touched.
pub struct Pages<T> {
    /// Raw, so that no reference to the bytes exists while threads write to atomics among them.
    map: MmapRaw,
    offset: usize,
    len: usize,
    items: PhantomData<T>,
}

impl<T: Zeroable> Pages<T> {
    pub fn zeroed(len: usize) -> io::Result<Pages<T>> {
        const { assert!(align_of::<T>() <= HUGE_PAGE) };
        let size = len.checked_mul(size_of::<T>()).and_then(|size| size.checked_add(HUGE_PAGE));
        let map = MmapRaw::from(MmapMut::map_anon(size.ok_or(io::ErrorKind::OutOfMemory)?)?);
        // Only advice: small pages are slower, but they work.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        let offset = map.as_ptr().addr().wrapping_neg() % HUGE_PAGE;
        Ok(Pages { map, offset, len, items: PhantomData })
    }
}

impl<T> Deref for Pages<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        // SAFETY: the map holds `len` values from the aligned `offset`, and zeros are a valid `T`.
        unsafe {
            std::slice::from_raw_parts(self.map.as_mut_ptr().add(self.offset).cast(), self.len)
        }
    }
}

impl<T> DerefMut for Pages<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as in `deref`, and `self` is borrowed exclusively.
        unsafe {
            std::slice::from_raw_parts_mut(self.map.as_mut_ptr().add(self.offset).cast(), self.len)
        }
    }
}
