//! Hints that hide the time which memory takes. They change no result; docs/performance.md has their gain.

/// Starts to bring a value into the cache.
#[inline(always)]
#[cfg_attr(target_arch = "x86_64", expect(unsafe_code, reason = "the search is faster"))]
pub(crate) fn prefetch<T>(_value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 has SSE, and a prefetch neither reads nor writes as far as the program can tell.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(_value).cast());
    }
}

/// Asks the system to back a large table with huge pages, whose addresses take less time to translate.
#[cfg_attr(target_os = "linux", expect(unsafe_code, reason = "the search is faster"))]
pub(crate) fn ask_for_huge_pages<T>(_table: &[T]) {
    #[cfg(target_os = "linux")]
    {
        const HUGE_PAGE: usize = 2 << 20;
        let start = _table.as_ptr().cast::<u8>();
        let skipped = start.align_offset(HUGE_PAGE);
        let length = size_of_val(_table).saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
        // SAFETY: the range lies within the table, and this advice changes neither its contents nor who may use it.
        unsafe { libc::madvise(start.wrapping_add(skipped).cast_mut().cast(), length, libc::MADV_HUGEPAGE) };
    }
}
