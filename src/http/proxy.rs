//! Which proxy a request goes through, by the rules that `gh` and GitHub's actions follow.
//!
//! Left to itself, reqwest sends loopback requests to the proxy, lets an empty variable hide its
//! other spelling, and goes around a proxy whose address it cannot read.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use reqwest::{NoProxy, Proxy, Url};

use super::variable;
use crate::message::{self, Result};

/// The proxy for URLs of this scheme. Without one, the system's settings apply.
pub fn for_scheme(scheme: &str) -> Result<Option<Proxy>> {
    let Some((name, value)) = setting(scheme) else { return Ok(None) };
    let address = match value.split_once("://") {
        None => format!("http://{value}"),
        // GNOME's spelling.
        Some(("socks", rest)) => format!("socks5://{rest}"),
        Some(("http" | "https" | "socks4" | "socks4a" | "socks5" | "socks5h", _)) => value,
        Some(_) => return Err(message::http_bad_proxy(name)),
    };
    let proxy = Url::parse(&address).ok().and_then(|url| Proxy::all(url).ok());
    let proxy = proxy.ok_or_else(|| message::http_bad_proxy(name))?;
    let exempt = either_case("no_proxy").map(|(_, list)| exempt_hosts(&list));
    Ok(Some(proxy.no_proxy(exempt.as_deref().and_then(NoProxy::from_string))))
}

/// The name and the value of the variable that names the proxy for this scheme.
pub fn setting(scheme: &str) -> Option<(String, String)> {
    either_case(&format!("{scheme}_proxy")).or_else(|| either_case("all_proxy"))
}

fn either_case(name: &str) -> Option<(String, String)> {
    let names = [name.to_uppercase(), name.to_owned()];
    names.into_iter().find_map(|name| variable(&name).map(|value| (name, value)))
}

/// `NO_PROXY` in the form that reqwest reads, which has no wildcards and no ports.
fn exempt_hosts(list: &str) -> String {
    let hosts = list.split([',', ' ']).filter(|entry| !entry.is_empty()).map(|entry| {
        let host = match entry.strip_prefix('[') {
            Some(bracketed) => bracketed.split(']').next().unwrap_or(entry),
            None => entry
                .split_once(':')
                .filter(|(_, port)| !port.contains(':'))
                .map_or(entry, |(host, _)| host),
        };
        host.strip_prefix("*.").unwrap_or(host)
    });
    hosts.collect::<Vec<_>>().join(",")
}

/// Whether `url` names this machine, which no proxy can reach for us.
pub fn is_loopback(url: &Url) -> bool {
    let is_localhost = |name: &str| name.rsplit('.').next() == Some("localhost");
    url.domain().is_some_and(is_localhost) || ip(url).is_some_and(|ip| ip.is_loopback())
}

/// Servers announce `0.0.0.0` as their address, but Windows cannot connect to it.
pub fn replace_unspecified_host(url: &mut Url) {
    let loopback = match ip(url).filter(IpAddr::is_unspecified) {
        Some(IpAddr::V4(_)) => Ipv4Addr::LOCALHOST.into(),
        Some(IpAddr::V6(_)) => Ipv6Addr::LOCALHOST.into(),
        None => return,
    };
    url.set_ip_host(loopback).expect("the URL has a host");
}

fn ip(url: &Url) -> Option<IpAddr> {
    url.host_str()?.trim_matches(['[', ']']).parse().ok()
}

#[cfg(test)]
#[test]
fn wildcards_and_ports_are_read_in_no_proxy() {
    assert_eq!(
        exempt_hosts("*.corp.test, llm.test:8443 10.0.0.0/8,[fd00::1]:443,fd00::2,.a.test,*"),
        "corp.test,llm.test,10.0.0.0/8,fd00::1,fd00::2,.a.test,*"
    );
}
