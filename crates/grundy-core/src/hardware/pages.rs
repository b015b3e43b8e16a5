//! Memory for a table that is probed at random.

use std::alloc::{Layout, alloc, dealloc};
use std::ops::{Deref, DerefMut};
use std::ptr::NonNull;

use crate::memory;

const HUGE_PAGE: usize = 2 << 20;

/// Asks for huge pages under what a list has not yet written.
pub fn prefer_huge_pages<T>(mut list: Vec<T>) -> Vec<T> {
    advise(list.as_mut_ptr().cast(), list.capacity() * size_of::<T>());
    list
}

/// The same for any allocation. Advice on only a part would split its mapping, which then could
/// not grow without a copy.
#[cfg_attr(not(target_os = "linux"), expect(unused_variables))]
fn advise(start: *mut u8, bytes: usize) {
    if bytes >= HUGE_PAGE {
        // SAFETY: the range is the pages of the allocation, and this advice changes no contents.
        #[cfg(target_os = "linux")]
        unsafe {
            let before = start.addr() % libc::sysconf(libc::_SC_PAGESIZE) as usize;
            libc::madvise(start.wrapping_sub(before).cast(), before + bytes, libc::MADV_HUGEPAGE)
        };
    }
}

/// A list of fixed capacity that, if it is large, lies on huge pages where the system offers
/// them. On small ones nearly every probe misses the TLB.
pub struct Pages<T> {
    start: NonNull<T>,
    /// So many items are initialised.
    len: usize,
    layout: Layout,
}

// SAFETY: it owns its items, as a `Vec` does.
unsafe impl<T: Send> Send for Pages<T> {}
// SAFETY: as above.
unsafe impl<T: Sync> Sync for Pages<T> {}

impl<T> Pages<T> {
    /// `None` if that is no bytes, or more than the system gives.
    pub fn with_capacity(count: usize) -> Option<Self> {
        let layout = Layout::array::<T>(count).ok().filter(|layout| layout.size() > 0)?;
        let layout =
            if layout.size() >= HUGE_PAGE { layout.align_to(HUGE_PAGE).ok()? } else { layout };
        // SAFETY: the size is not 0.
        let start = NonNull::new(memory::fallible(|| unsafe { alloc(layout) }))?;
        advise(start.as_ptr(), layout.size());
        Some(Self { start: start.cast(), len: 0, layout })
    }

    /// Adds up to `count` items, and says whether there is room for more.
    pub fn fill(&mut self, count: usize, make: impl Fn() -> T) -> bool {
        let capacity = self.layout.size() / size_of::<T>();
        for _ in 0..count.min(capacity - self.len) {
            // SAFETY: `len` is below the capacity.
            unsafe { self.start.add(self.len).write(make()) };
            self.len += 1;
        }
        self.len < capacity
    }
}

impl<T> Deref for Pages<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        // SAFETY: the first `len` items are initialised, and borrowed along with `self`.
        unsafe { std::slice::from_raw_parts(self.start.as_ptr(), self.len) }
    }
}

impl<T> DerefMut for Pages<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as in `deref`.
        unsafe { std::slice::from_raw_parts_mut(self.start.as_ptr(), self.len) }
    }
}

impl<T> Drop for Pages<T> {
    fn drop(&mut self) {
        // SAFETY: the items are dropped once, and the memory came from `alloc` with this layout.
        unsafe {
            std::ptr::drop_in_place::<[T]>(&raw mut **self);
            dealloc(self.start.as_ptr().cast(), self.layout);
        }
    }
}
