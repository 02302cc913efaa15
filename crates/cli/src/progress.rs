//! A progress line for long work.

use std::io::{self, IsTerminal, Write};
use std::sync::Mutex;
use std::time::{Duration, Instant};

/// Work that ends sooner than this shows nothing.
const QUIET_START: Duration = Duration::from_millis(500);
const TERMINAL_INTERVAL: Duration = Duration::from_millis(100);
/// A log gets whole lines, so it gets fewer.
const LOG_INTERVAL: Duration = Duration::from_secs(5);
const ERASE_LINE: &str = "\r\x1b[K";

/// Counts finished steps on standard error, from any thread. Dropping it erases the line.
pub struct Progress {
    label: &'static str,
    total: u64,
    visible: bool,
    terminal: bool,
    state: Mutex<State>,
}

struct State {
    done: u64,
    next_report: Instant,
    reported: bool,
}

impl Progress {
    /// Starts to count up to `total`. Pass `visible: false` when the output is for a program.
    pub fn new(label: &'static str, total: u64, visible: bool) -> Self {
        Self {
            label,
            total,
            visible,
            terminal: io::stderr().is_terminal(),
            state: Mutex::new(State {
                done: 0,
                next_report: Instant::now() + QUIET_START,
                reported: false,
            }),
        }
    }

    /// Counts `steps` more as finished.
    pub fn advance(&self, steps: u64) {
        if !self.visible {
            return;
        }
        let mut state = self.state.lock().expect("reporting never panics");
        state.done += steps;
        let now = Instant::now();
        if now < state.next_report {
            return;
        }
        let (start, end, interval) = if self.terminal {
            (ERASE_LINE, "", TERMINAL_INTERVAL)
        } else {
            ("", "\n", LOG_INTERVAL)
        };
        state.next_report = now + interval;
        state.reported = true;
        let (label, done, total) = (self.label, state.done, self.total);
        // Progress that cannot be shown is no reason to stop the work.
        let _ = write!(io::stderr(), "{start}{label}: {done} of {total}{end}");
    }

    /// Erases the line, so that other output can follow.
    pub fn clear(&self) {
        let reported = self
            .state
            .lock()
            .is_ok_and(|mut it| std::mem::take(&mut it.reported));
        if self.terminal && reported {
            let _ = write!(io::stderr(), "{ERASE_LINE}");
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.clear();
    }
}
