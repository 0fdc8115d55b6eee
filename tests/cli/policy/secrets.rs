//! Samples pass, doubts are infos, and real secrets are errors. `<>` splits each made-up secret.

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};

use crate::support::Sandbox;

#[track_caller]
fn expect(level: Option<&str>, texts: &[&str]) {
    for text in texts {
        let page = format!("```\n{}\n```\n", text.replace("<>", ""));
        let findings = Sandbox::new(&[("a.md", &page)]).findings("check");
        let secret = findings.iter().find(|finding| finding["rule"] == "secret");
        assert_eq!(secret.and_then(|found| found["severity"].as_str()), level, "{text}");
        assert!(secret.is_none_or(|found| found["original"].as_str().unwrap().starts_with('*')));
    }
}

fn jwt(claims: &str) -> String {
    let [header, claims] =
        [r#"{"alg":"HS256"}"#, claims].map(|part| BASE64_URL_SAFE_NO_PAD.encode(part));
    format!("{header}.{claims}.r4Tn8WqLz0Xc2Vb7Mk5Jh9Gf3Ds1Ap6YuEiOw")
}

const KEY_LINE: &str = "MIIEowIBAAKCAQEAr4Tn8WqLz0Xc2Vb7Mk5Jh9Gf3Ds1Ap6YuEiOwQ2xN7cRt5Kd";

fn private_key(body: &str) -> String {
    format!("-----BEGIN RSA PRI<>VATE KEY-----\n{body}\n-----END RSA PRI<>VATE KEY-----")
}

#[test]
fn samples_pass() {
    expect(
        None,
        &[
            "mysql:<>//root:whalesong@db:3306/shop",
            "postgres:<>//app:s3cr3t@127.0.0.1/app",
            "redis:<>//default:P@ssw0rd1@cache.example.com",
            "amqp:<>//admin:Passw0rd!@rabbit.local",
            "mongodb:<>//app:D1fficultP%40ssw0rd@mongodb0.example.com:27017",
            "oci:<>//alpine:3.20@sha256:eee65f53e9421ce50211670eae679f02",
            "Server=localhost;User Id=sa;Pass<>word=YourStrong123;",
            "connect(host='db', pass<>word=settings.db_password)",
            "https:<>//shop.net/login?user=a&pass<>word=${PASSWORD}",
            "https://notes.shop.net/Page-<>key-5d41f02abc4b2a76b9719d911017c592",
            "ghp_<>iNValIdinValiDinvalidinvalidinvalid1",
            "ghp_<>deadBeefdeadBeefdeadBeefdeadBeefdead",
            "ghp_<>A1b2C3d4E5f6G7h8I9j0K1l2M3n4O5p6Q7r8",
            &jwt(r#"{"sub":"u17","exp":1600000000}"#),
            &jwt(r#"{"sub":"1234567890","name":"John Doe"}"#),
            &private_key(&format!("{KEY_LINE}\n...\n{KEY_LINE}")),
            &private_key(&format!("{KEY_LINE}\n（中略）\n{KEY_LINE}")),
        ],
    );
}

#[test]
fn doubts_are_masked_infos() {
    expect(
        Some("info"),
        &[
            "postgres:<>//app:password123@db.shop-prod.net/app",
            "https:<>//api.shop-prod.net/v1?api_<>key=ibaZUPgHV7iB3m03nbqnsGpWLuqIA1id",
            "postgres:<>//usuario:contrasena123@servidor/app",
            "postgres:<>//app:x85*******LB@db.shop-prod.net/app",
            "https://calls.shop.net/meeting/9768?pass<>word=7fa04ed5-91c4-48b6-ae72-3d07b8ac2e63",
            "postgres:<>//app:qzkfw@localhost/app",
            "ghp_<>k9Zq7Xw2Lm4Np8Rt6Vb3Yc5Hd1Jf0Gs2...",
            &private_key(&format!("{}...", format!("{KEY_LINE}\n").repeat(12))),
        ],
    );
}

#[test]
fn real_secrets_are_errors() {
    expect(
        Some("error"),
        &[
            "postgres:<>//app:w7Kd92mQx@localhost/app",
            "postgres:<>//app:Winter2026@db.shop-prod.net/app",
            "Server=db.shop-prod.net;User Id=app;Pass<>word=\"t8GkQ2vXw9LpZr\";",
            "Data Source=db.shop-prod.net;User ID=app;Pass<>word = t8GkQ2vXw9LpZr;",
            "cache.shop-prod.net:6380,pass<>word=t8GkQ2vXw9LpZr,ssl=True",
            "app:t8GkQ2vXw9LpZr@<>tcp(db.shop-prod.net:3306)/shop",
            "jdbc:oracle:th<>in:app/t8GkQ2vXw9LpZr@db.shop-prod.net:1521/shop",
            "Host=db.shop-prod.net;Username=app;Pass<>word=t8GkQ2vXw9LpZr",
            "jdbc:mysql:<>//db.shop-prod.net/app?user=app&pass<>word=t8GkQ2vXw9LpZr",
            "Driver={ODBC};Server=tcp:sql.shop.net,1433;Uid=app;P<>wd={t8GkQ2vXw9LpZr};",
            "host=db.shop-prod.net user=app pass<>word=hqzmvkrtwpxnbdlc",
            &jwt(r#"{"sub":"u17","exp":32503680000}"#),
            &jwt(r#"{"sub":"u17"}"#),
            &private_key(&format!("{KEY_LINE}\n").repeat(25)),
        ],
    );
}
