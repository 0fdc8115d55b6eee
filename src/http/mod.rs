//! What the clients of models and GitHub share: HTTP, and the variables that point it somewhere.

mod proxy;

use std::error::Error as _;
use std::sync::LazyLock;
use std::time::Duration;

use jiff::Timestamp;
use jiff::fmt::rfc2822::DateTimeParser;
use reqwest::header::HeaderMap;
use reqwest::redirect::{Action, Attempt, Policy};
use reqwest::{Certificate, Client, ClientBuilder, RequestBuilder, StatusCode, Url};
use webpki_root_certs::TLS_SERVER_ROOT_CERTS;

use crate::message::{self, Message};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
/// For a whole exchange. A request may set its own.
const TIMEOUT: Duration = Duration::from_secs(60);
const MAX_REDIRECTS: usize = 5;
const MAX_BODY_MIB: usize = 128;

/// An empty variable counts as unset: that is what a workflow gives for a missing secret.
pub fn variable(name: &str) -> Option<String> {
    let value = std::env::var(name).ok()?.trim().to_owned();
    (!value.is_empty()).then_some(value)
}

/// The client to build requests with. [`send`] adds the proxy, where one applies.
pub fn client() -> message::Result<Client> {
    static DIRECT: LazyLock<message::Result<Client>> =
        LazyLock::new(|| build(ClientBuilder::no_proxy));
    DIRECT.clone()
}

/// The clones of each client share their connections.
fn client_for(url: &Url) -> message::Result<Client> {
    static HTTP: LazyLock<message::Result<Client>> = LazyLock::new(|| proxied("http"));
    static HTTPS: LazyLock<message::Result<Client>> = LazyLock::new(|| proxied("https"));
    match url.scheme() {
        _ if proxy::is_loopback(url) => client(),
        "http" => HTTP.clone(),
        _ => HTTPS.clone(),
    }
}

fn proxied(scheme: &str) -> message::Result<Client> {
    let proxy = proxy::for_scheme(scheme)?;
    build(|builder| proxy.iter().cloned().fold(builder, ClientBuilder::proxy))
}

fn build(route: impl Fn(ClientBuilder) -> ClientBuilder) -> message::Result<Client> {
    // Fails only if a provider is installed already, which serves as well.
    #[allow(
        deprecated,
        reason = "ring has no post-quantum key exchange, but it is quick to build"
    )]
    rustls::crypto::ring::default_provider().install_default().ok();
    let builder = || {
        route(Client::builder())
            .user_agent(concat!("proofread/", env!("CARGO_PKG_VERSION")))
            .connect_timeout(CONNECT_TIMEOUT)
            .timeout(TIMEOUT)
            .redirect(Policy::custom(within_origin))
    };
    // A bare container has no CA certificates, and then Mozilla's stand in.
    let bundled = TLS_SERVER_ROOT_CERTS.iter().filter_map(|root| Certificate::from_der(root).ok());
    let client = builder().build().or_else(|_| builder().tls_certs_only(bundled).build());
    client.map_err(|error| message::http_no_client(root_cause(error)))
}

/// A redirect to another server would carry our keys and text there, so the caller gets the 3xx.
fn within_origin(attempt: Attempt) -> Action {
    let visited = attempt.previous();
    let stays = visited.first().is_some_and(|first| first.origin() == attempt.url().origin());
    if stays && visited.len() <= MAX_REDIRECTS { attempt.follow() } else { attempt.stop() }
}

/// Sends a request once and reads the whole reply, whatever its status.
pub async fn send(request: RequestBuilder) -> Result<Reply, Error> {
    let mut request = request.build()?;
    proxy::replace_unspecified_host(request.url_mut());
    let client = client_for(request.url()).map_err(Error::Unreachable)?;
    let mut response = client.execute(request).await?;
    let mut body = Vec::new();
    while let Some(piece) = response.chunk().await? {
        body.extend_from_slice(&piece);
        if body.len() > MAX_BODY_MIB << 20 {
            return Err(Error::TooLarge);
        }
    }
    Ok(Reply { status: response.status(), headers: std::mem::take(response.headers_mut()), body })
}

#[derive(Debug)]
pub struct Reply {
    pub status: StatusCode,
    pub headers: HeaderMap,
    pub body: Vec<u8>,
}

impl Reply {
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.get(name)?.to_str().ok()
    }

    /// How long the server asks us to wait: in milliseconds, in seconds or until a date.
    pub fn retry_after(&self) -> Option<Duration> {
        let number = |name| self.header(name)?.trim().parse::<f64>().ok();
        let until_date = || {
            let date = DateTimeParser::new().parse_timestamp(self.header("retry-after")?).ok()?;
            Some(date.duration_since(Timestamp::now()).as_secs_f64())
        };
        let seconds = number("retry-after-ms")
            .map(|milliseconds| milliseconds / 1000.0)
            .or_else(|| number("retry-after"))
            .or_else(until_date)?;
        Duration::try_from_secs_f64(seconds.max(0.0)).ok()
    }
}

/// Why there is no reply. Causes never hold the URL, which may hold a key.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Error {
    /// The request was never sent, so sending it again is safe.
    Unreachable(Message),
    /// The server may have acted on the request.
    Interrupted(String),
    /// The server may have acted on the request.
    TimedOut,
    TooLarge,
}

impl Error {
    pub fn message(&self) -> Message {
        match self {
            Error::Unreachable(message) => message.clone(),
            Error::Interrupted(cause) => message::http_interrupted(cause),
            Error::TimedOut => message::http_timed_out(),
            Error::TooLarge => message::http_too_large(MAX_BODY_MIB),
        }
    }
}

impl From<reqwest::Error> for Error {
    fn from(error: reqwest::Error) -> Self {
        if error.is_connect() || error.is_builder() {
            Error::Unreachable(why_unreachable(error))
        } else if error.is_timeout() {
            Error::TimedOut
        } else {
            Error::Interrupted(root_cause(error))
        }
    }
}

fn why_unreachable(error: reqwest::Error) -> Message {
    let remote = error.url().filter(|url| !proxy::is_loopback(url));
    let proxy = remote.and_then(|url| proxy::setting(url.scheme()));
    match (root_cause(error), proxy) {
        (cause, _) if cause.contains("certificate") => message::http_untrusted(cause),
        (cause, Some((name, _))) => message::http_unreachable_by_proxy(name, cause),
        (cause, None) => message::http_unreachable(cause),
    }
}

fn root_cause(error: reqwest::Error) -> String {
    let error = error.without_url();
    let causes = std::iter::successors(error.source(), |&cause| cause.source());
    causes.last().map_or_else(|| error.to_string(), ToString::to_string)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn retry_after(headers: &[(&'static str, &str)]) -> Option<Duration> {
        let header =
            |&(name, value): &(&str, &str)| (name.parse().unwrap(), value.parse().unwrap());
        let headers = headers.iter().map(header).collect();
        Reply { status: StatusCode::TOO_MANY_REQUESTS, headers, body: Vec::new() }.retry_after()
    }

    #[test]
    fn reads_every_form_of_retry_after() {
        let milliseconds = |count| Some(Duration::from_millis(count));
        assert_eq!(retry_after(&[("retry-after", "1.5")]), milliseconds(1500));
        assert_eq!(
            retry_after(&[("retry-after", "9"), ("retry-after-ms", "250")]),
            milliseconds(250)
        );
        assert_eq!(
            retry_after(&[("retry-after", "Sun, 06 Nov 1994 08:49:37 GMT")]),
            milliseconds(0)
        );
        assert_eq!(retry_after(&[("retry-after", "soon")]), None);
    }
}
