use std::sync::atomic::{AtomicI32, Ordering};

static TOTAL: AtomicI32 = AtomicI32::new(0);

fn solution(numbers: Vec<i32>) -> i32 {
    TOTAL.fetch_add(numbers.iter().sum(), Ordering::Relaxed);
    TOTAL.load(Ordering::Relaxed)
}
