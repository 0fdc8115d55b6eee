//! Proxies and certificates. The fake model serves as a proxy too: it answers for any host.

use super::fake::{FakeModel, Reply};
use super::{POST, TYPO_PASS, project};
use crate::support::Sandbox;

const REMOTE: &str = "http://model.invalid/v1";

fn clean() -> FakeModel {
    FakeModel::script(vec![Reply::reviews([])])
}

fn with(sandbox: Sandbox, variables: &[(&str, &str)]) -> Sandbox {
    variables.iter().fold(sandbox, |sandbox, (name, value)| sandbox.env(name, value))
}

#[test]
fn a_machine_without_certificates_reaches_its_model() {
    let fake = clean();
    let sandbox = project(&fake, "", POST);
    sandbox.write("../no-certificates/none.pem", "");
    let variables =
        [("SSL_CERT_DIR", "../no-certificates"), ("SSL_CERT_FILE", "../no-certificates/none.pem")];
    let output = with(sandbox, &variables).run(TYPO_PASS);
    assert_eq!((output.status, fake.requests().len()), (0, 1), "{}", output.all());
}

#[test]
fn a_remote_model_is_reached_through_the_proxy() {
    let proxy = clean();
    let (url, bare) = (format!("http://{}", proxy.address()), proxy.address().to_string());
    for variables in [
        &[("HTTP_PROXY", &*url), ("NO_PROXY", "*.other.invalid,del.invalid")][..],
        &[("HTTP_PROXY", ""), ("http_proxy", &bare)],
        &[("ALL_PROXY", &url), ("HTTPS_PROXY", "not://used")],
    ] {
        let sandbox = project(&proxy, "", POST).env("PROOFREAD_BASE_URL", REMOTE);
        let output = with(sandbox, variables).run(TYPO_PASS);
        assert_eq!(output.status, 0, "{variables:?}: {}", output.all());
    }
    assert_eq!(proxy.requests().len(), 3);
}

#[test]
fn a_model_on_this_machine_is_never_reached_through_the_proxy() {
    let (model, proxy) = (clean(), clean());
    for host in ["127.0.0.1", "localhost", "0.0.0.0"] {
        let base = format!("http://{host}:{}/v1", model.address().port());
        let variables =
            [("PROOFREAD_BASE_URL", &*base), ("HTTP_PROXY", &proxy.address().to_string())];
        assert_eq!(with(project(&model, "", POST), &variables).run(TYPO_PASS).status, 0);
    }
    assert_eq!((model.requests().len(), proxy.requests().len()), (3, 0));
}

#[test]
fn a_proxy_that_fails_is_named_without_its_password() {
    let proxy = FakeModel::script(vec![Reply::error(407, "Who are you?")]);
    let address = |scheme| format!("{scheme}://me:swordfish@{}", proxy.address());
    for (base, value, cause) in [
        (REMOTE, address("http"), "the proxy asks for a login"),
        (REMOTE, address("ftp"), "ALL_PROXY is not a proxy's address"),
        // The fake opens no tunnel.
        ("https://model.invalid/v1", address("http"), "while ALL_PROXY is set"),
    ] {
        let variables = [("PROOFREAD_BASE_URL", base), ("ALL_PROXY", &value)];
        let output = with(project(&proxy, "", POST), &variables).run(TYPO_PASS);
        output.assert_fails_with(cause);
        assert!(!output.all().contains("swordfish"));
    }
}
