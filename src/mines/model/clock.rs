//! A stopwatch on the monotonic clock, which also stands still while the machine sleeps.

use std::time::{Duration, Instant};

#[derive(Clone, Copy, Debug, Default)]
pub struct Clock {
    banked: Duration,
    since: Option<Instant>,
}

impl Clock {
    pub fn stopped_at(banked: Duration) -> Self {
        Self {
            banked,
            since: None,
        }
    }

    pub fn is_running(self) -> bool {
        self.since.is_some()
    }

    pub fn elapsed(self, now: Instant) -> Duration {
        self.banked + self.since.map_or(Duration::ZERO, |since| now - since)
    }

    pub fn running(self, running: bool, now: Instant) -> Self {
        Self {
            banked: self.elapsed(now),
            since: running.then_some(now),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pauses_are_left_out_and_there_is_no_ceiling() {
        let zero = Instant::now();
        let at = |ms| zero + Duration::from_millis(ms);
        let clock = Clock::default()
            .running(true, at(100))
            .running(false, at(1_350));
        assert_eq!(clock.elapsed(at(9_000)), Duration::from_millis(1_250));
        let clock = clock.running(true, at(10_000)).running(true, at(20_000));
        assert_eq!(
            clock.elapsed(at(5_010_000)),
            Duration::from_millis(5_001_250)
        );
    }
}
