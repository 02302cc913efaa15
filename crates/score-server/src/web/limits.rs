//! How often one address may ask.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use axum::extract::{ConnectInfo, Request};

use super::Caller;
use super::answer::Problem;

const MINUTE: Duration = Duration::from_secs(60);

/// The operator's choice of limits.
#[derive(Clone, Copy, clap::Args)]
pub struct Limits {
    /// Submissions and deletions a minute from one address; 0 for no limit
    #[arg(long, value_name = "N", default_value_t = 60)]
    pub writes_per_minute: u32,

    /// Reads of the database a minute from one address; 0 for no limit
    #[arg(long, value_name = "N", default_value_t = 1200)]
    pub reads_per_minute: u32,

    /// Take the caller's address from the end of X-Forwarded-For
    #[arg(long)]
    pub behind_proxy: bool,
}

/// Who sent a request. Only the last forwarded address is the proxy's own word.
pub fn caller(request: &Request, behind_proxy: bool) -> IpAddr {
    let forwarded = || {
        let value = request
            .headers()
            .get_all("x-forwarded-for")
            .iter()
            .next_back()?;
        value.to_str().ok()?.rsplit(',').next()?.trim().parse().ok()
    };
    let peer = request.extensions().get::<ConnectInfo<SocketAddr>>();
    let peer = peer.expect("every connection names its peer").ip();
    behind_proxy.then(forwarded).flatten().unwrap_or(peer)
}

/// A leaky bucket for each address, which holds a minute's requests.
pub struct Limiter {
    /// What one request adds to a bucket; `None` admits all.
    cost: Option<Duration>,
    buckets: Mutex<Buckets>,
}

struct Buckets {
    empty_at: HashMap<IpAddr, Instant>,
    swept: Instant,
}

impl Limiter {
    pub fn per_minute(requests: u32) -> Self {
        let buckets = Buckets {
            empty_at: HashMap::new(),
            swept: Instant::now(),
        };
        Self {
            cost: MINUTE.checked_div(requests),
            buckets: Mutex::new(buckets),
        }
    }

    pub fn admit(&self, caller: Caller) -> Result<(), Problem> {
        self.admit_at(caller.0, Instant::now())
            .map_err(Problem::rate_limited)
    }

    /// The error is the time until a request would be admitted.
    fn admit_at(&self, address: IpAddr, now: Instant) -> Result<(), Duration> {
        let Some(cost) = self.cost else {
            return Ok(());
        };
        let mut buckets = self.buckets.lock().expect("nothing panics while counting");
        if now - buckets.swept > MINUTE {
            buckets.empty_at.retain(|_, empty_at| *empty_at > now);
            buckets.swept = now;
        }
        let empty_at = buckets.empty_at.entry(household(address)).or_insert(now);
        let level = empty_at.saturating_duration_since(now) + cost;
        if level > MINUTE {
            return Err(level - MINUTE);
        }
        *empty_at = now + level;
        Ok(())
    }
}

/// An IPv6 customer has a whole /64 to send from.
fn household(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address => address,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_bucket_drains_and_is_one_households_own() {
        let limiter = Limiter::per_minute(2);
        let start = Instant::now();
        let ask = |address: &str, second| {
            limiter.admit_at(
                address.parse().unwrap(),
                start + Duration::from_secs(second),
            )
        };
        assert_eq!(
            (ask("2001:db8::1", 0), ask("2001:db8::2", 0)),
            (Ok(()), Ok(()))
        );
        assert_eq!(ask("2001:db8::3", 10), Err(Duration::from_secs(20)));
        assert_eq!(ask("2001:db8:0:1::1", 10), Ok(()));
        assert_eq!(ask("2001:db8::1", 30), Ok(()));

        assert_eq!(ask("192.0.2.1", 200), Ok(()));
        assert_eq!(limiter.buckets.lock().unwrap().empty_at.len(), 1);
    }
}
