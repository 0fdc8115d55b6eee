//! `broken-emphasis` and `heading-skip`.

use super::{expect, expect_nothing};

#[test]
fn bold_that_will_not_render() {
    expect(
        "broken-emphasis",
        &[
            (
                "これは**「甲」**と**「乙」**です。",
                &["**「甲」**>「**甲**」", "**「乙」**>「**乙**」"],
            ),
            ("**注意：**消えます。", &["**注意：**>**注意**："]),
            ("**並行（Concurrent）**です。", &["**並行（Concurrent）**>**並行（Concurrent）** "]),
            ("**Note:**Restart it.", &["**Note:**>**Note:** "]),
            ("It is ** very ** slow.", &["** very **>**very**"]),
            ("これは__重要__です。", &["__重要__>**重要**"]),
            ("It is **very slow.", &["**"]),
        ],
    );
    expect_nothing(
        "broken-emphasis",
        &[
            "これは **「重要」** で、「**必須**」で、**`code`** です。",
            "Pass **kwargs, match **/*.md and src/**, or write \\*\\*a \\*\\* and `** b **`.",
            "Both char **argv and char **envp, 2 ** 3 and 4 ** 5, ******** and __init__.",
        ],
    );
}

#[test]
fn skipped_levels() {
    expect(
        "heading-skip",
        &[("# A\n\n### B\n\n### C\n\n## D\n\n##### E\n", &["###>##", "#####>###"])],
    );
    expect_nothing(
        "heading-skip",
        &["### A\n\n# B\n\n## C\n\n> #### D\n", "## A\n\n<DeepDive>\n\n#### B\n\n</DeepDive>\n"],
    );
}
