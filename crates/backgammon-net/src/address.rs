//! Where a host listens, and how players write that down.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener, ToSocketAddrs};
use std::time::Duration;
use std::{io, thread};

use serde::{Deserialize, Serialize};

/// The port that a host tries first, and that an address may leave out.
pub const DEFAULT_PORT: u16 = 7415;

/// Who can connect to a host.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    /// Any machine that can reach this one.
    Network,
    /// Programs on this machine, such as the end of an SSH tunnel.
    ThisMachine,
}

impl Reach {
    /// Listens on the default port, or on a free one if that is taken.
    pub(crate) fn listen(self) -> io::Result<TcpListener> {
        let interfaces: &[IpAddr] = match self {
            // Where there is IPv6, its wildcard takes IPv4 connections too.
            Self::Network => &[Ipv6Addr::UNSPECIFIED.into(), Ipv4Addr::UNSPECIFIED.into()],
            Self::ThisMachine => &[Ipv4Addr::LOCALHOST.into()],
        };
        let on_port = |port| interfaces.iter().map(move |&ip| SocketAddr::new(ip, port));
        let choices: Vec<SocketAddr> = on_port(DEFAULT_PORT).chain(on_port(0)).collect();
        TcpListener::bind(&choices[..])
    }
}

/// Listens where an earlier session did, which may take a moment to let go of the port.
pub(crate) fn listen_again(address: SocketAddr) -> io::Result<TcpListener> {
    for _ in 0..20 {
        match TcpListener::bind(address) {
            Err(error) if error.kind() == io::ErrorKind::AddrInUse => {
                thread::sleep(Duration::from_millis(25));
            }
            bound => return bound,
        }
    }
    TcpListener::bind(address)
}

/// The addresses under which a listener can be reached, IPv4 first. Never empty.
pub(crate) fn addresses_of(listener: SocketAddr) -> Vec<SocketAddr> {
    if !listener.ip().is_unspecified() {
        return vec![listener];
    }
    let mut ips: Vec<IpAddr> = (if_addrs::get_if_addrs().unwrap_or_default().iter())
        .filter(|interface| !interface.is_loopback() && !interface.is_link_local())
        .map(if_addrs::Interface::ip)
        .filter(|ip| ip.is_ipv4() || listener.is_ipv6())
        .collect();
    ips.sort_by_key(IpAddr::is_ipv6);
    if ips.is_empty() {
        ips.push(Ipv4Addr::LOCALHOST.into());
    }
    let with_port = |ip| SocketAddr::new(ip, listener.port());
    ips.into_iter().map(with_port).collect()
}

/// A host's name or IP address, and its port.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Address {
    host: String,
    port: u16,
}

impl Address {
    /// Reads `name`, `192.0.2.7`, `2001:db8::7` or `[2001:db8::7]`, each but the bare
    /// IPv6 address with an optional `:port`. Nothing is looked up.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim();
        let unbracketed = |text: &str| text.trim_matches(['[', ']']).to_owned();
        let is_ipv6 = |text: &str| unbracketed(text).parse::<Ipv6Addr>().is_ok();
        let (host, port) = match text.rsplit_once(':') {
            Some((host, port)) if !is_ipv6(text) => (host, port.parse().ok()?),
            _ => (text, DEFAULT_PORT),
        };
        let in_name = |c: char| c.is_alphanumeric() || ".-_".contains(c);
        let is_host = is_ipv6(host) || !host.is_empty() && host.chars().all(in_name);
        let host = unbracketed(host);
        (is_host && port != 0).then_some(Self { host, port })
    }

    /// Looks the name up, which may take long.
    pub(crate) fn resolve(&self) -> io::Result<impl Iterator<Item = SocketAddr>> {
        (self.host.as_str(), self.port).to_socket_addrs()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn addresses_are_read_as_people_type_them() {
        let parts = |text| Address::parse(text).map(|a| (a.host, a.port));
        assert_eq!(
            parts(" den.local "),
            Some(("den.local".into(), DEFAULT_PORT))
        );
        assert_eq!(parts("192.0.2.7:99"), Some(("192.0.2.7".into(), 99)));
        assert_eq!(
            parts("2001:db8::7"),
            Some(("2001:db8::7".into(), DEFAULT_PORT))
        );
        assert_eq!(parts("[2001:db8::7]:99"), Some(("2001:db8::7".into(), 99)));
        for text in ["", ":99", "den:0", "den:70000", "two words", "http://den"] {
            assert_eq!(parts(text), None, "{text}");
        }
    }

    #[test]
    fn a_wildcard_is_shown_as_real_addresses() {
        let shown = addresses_of(SocketAddr::new(Ipv4Addr::UNSPECIFIED.into(), 99));
        assert!(!shown.is_empty());
        assert!(
            shown
                .iter()
                .all(|a| a.is_ipv4() && !a.ip().is_unspecified() && a.port() == 99)
        );
    }
}
