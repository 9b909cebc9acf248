//! Choosing instructions at run time, so that a default build is fast on a modern CPU and still runs on an old one.

/// Runs `work` as compiled for AVX2, BMI and POPCNT if the CPU has them. The source is the same, and so are the results.
///
/// Mark the closure `#[inline(always)]`: what is not inlined into it keeps the base instructions.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
#[allow(unsafe_code)]
pub(crate) fn tuned<T>(work: impl FnOnce() -> T) -> T {
    use std::sync::LazyLock;

    static IS_MODERN: LazyLock<bool> = LazyLock::new(|| {
        use std::is_x86_feature_detected as has;
        has!("avx2") && has!("bmi1") && has!("bmi2") && has!("lzcnt") && has!("popcnt")
    });

    #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
    fn modern<T>(work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline(never)]
    fn base<T>(work: impl FnOnce() -> T) -> T {
        work()
    }

    #[cfg(test)]
    if BASE_ONLY.get() {
        return base(work);
    }
    // SAFETY: the CPU has every feature that `modern` is compiled for.
    if *IS_MODERN { unsafe { modern(work) } } else { base(work) }
}

#[cfg(not(target_arch = "x86_64"))]
#[inline(always)]
pub(crate) fn tuned<T>(work: impl FnOnce() -> T) -> T {
    work()
}

#[cfg(test)]
thread_local! {
    /// Makes this thread act as on an old CPU.
    pub(crate) static BASE_ONLY: std::cell::Cell<bool> = const { std::cell::Cell::new(false) };
}
