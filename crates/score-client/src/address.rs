//! A server's address, as a player types it.

use std::fmt;
use std::net::IpAddr;
use std::str::FromStr;

use ureq::http::Uri;

/// The text is not an HTTP or HTTPS address.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("this is not a web address")]
pub struct AddressError;

/// Where a server's leaderboard page is. Without a scheme it means HTTPS,
/// except on this machine.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address {
    base: String,
    host: String,
}

impl Address {
    pub(crate) fn host(&self) -> &str {
        &self.host
    }

    pub(crate) fn is_local(&self) -> bool {
        is_local(&self.host)
    }
}

fn is_local(host: &str) -> bool {
    let number = host.trim_matches(['[', ']']).parse::<IpAddr>();
    host == "localhost" || number.is_ok_and(|number| number.is_loopback())
}

impl FromStr for Address {
    type Err = AddressError;

    fn from_str(text: &str) -> Result<Self, AddressError> {
        let text = text.trim();
        let (scheme, rest) = text.split_once("://").unwrap_or(("", text));
        let uri: Uri = format!("http://{rest}").parse().map_err(|_| AddressError)?;
        let host = uri.host().ok_or(AddressError)?.to_ascii_lowercase();
        let port = uri.port().map_or(String::new(), |port| format!(":{port}"));
        let authority = format!("{host}{port}");
        // Anything more is a user name, or a port that is no number.
        if host.is_empty() || uri.authority().is_none_or(|all| *all != authority) {
            return Err(AddressError);
        }
        let scheme = match scheme.to_ascii_lowercase().as_str() {
            "" if is_local(&host) => "http",
            "" | "https" => "https",
            "http" => "http",
            _ => return Err(AddressError),
        };
        let base = format!("{scheme}://{authority}{}", uri.path().trim_end_matches('/'));
        Ok(Self { base, host })
    }
}

impl fmt::Display for Address {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.base)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn addresses_read_as_people_type_and_paste_them() {
        let cases = [
            (" Scores.example ", "https://scores.example"),
            (
                "HTTP://scores.example:81/mines/",
                "http://scores.example:81/mines",
            ),
            (
                "https://scores.example/?level=easy#top",
                "https://scores.example",
            ),
            ("localhost:8642", "http://localhost:8642"),
            ("[::1]:8642/", "http://[::1]:8642"),
        ];
        for (typed, meant) in cases {
            assert_eq!(typed.parse::<Address>().unwrap().to_string(), meant);
        }
    }

    #[test]
    fn anything_else_is_refused() {
        for typed in [
            "",
            "http://",
            ":80",
            "two words",
            "ftp://a",
            "a:port",
            "a:99999",
            "me@a",
        ] {
            assert_eq!(typed.parse::<Address>(), Err(AddressError), "{typed:?}");
        }
    }
}
