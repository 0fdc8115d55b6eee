//! What is prose. In each text `teh` must be found, and `recieve` must not.

use crate::support::Sandbox;

const MARKDOWN: &[&str] = &[
    "<Note>\nOpen teh `recieve` file.\n</Note>\n",
    "<Tabs>\n  <Tab label=\"recieve\">\n\n    Open teh file.\n\n    ```js\n    recieve()\n    ```\n\n  </Tab>\n</Tabs>\n",
    "<Chart\n  data={[\n    { recieve: 1 },\n\n    { recieve: 2 },\n  ]}\n/>\n\nSee teh chart.\n",
    "import Recieve from './recieve'\n\nimport teh file before you start.\n",
    "<!--\nrecieve\n\n```\n-->\nAfter teh comment.\n",
    "<details><summary>Open teh box</summary>\n<kbd>recieve</kbd>\n</details>\n",
    "<img src=\"recieve.png\" title=\"recieve\" alt=\"A map of teh town\">\n",
    "{% highlight ruby %}\nrecieve\n\nrecieve\n{% endhighlight %}\n\nRead teh code.\n",
    "{% raw %}Keep teh text{% endraw %} {% comment %}recieve{% endcomment %}\n",
    "See [teh page]({{< ref \"recieve\" >}}) and [this]({% link recieve.md %}).\n",
    ":::details Open teh box\n\n:::\n\n:::note recieve\nText.\n:::\n",
    "???+ recieve \"Open teh box\"\n    Text.\n\n    === \"Tab\"\n\n        ```\n        recieve\n        ```\n",
    "> [!recieve] Mind teh gap\n",
    "$$\nrecieve\n\n- recieve\n=\n$$\n\nand \\(recieve^2\\) is teh result.\n",
    "It is $5/month for teh first year or US$20 after that.\n",
    "See [[recieve|teh page]], [text][recieve] and [^recieve].\n",
    "# Title {#recieve .recieve}\n\nText with :recieve: in teh middle.\n{: .recieve}\n",
    "---\ntitle: 'It''s teh one'\nauthor: recieve\nseo:\n  title: recieve\n---\n",
    "---\ndescription: \"Say \\\"hello\\\" to teh `recieve` call\" # recieve\n---\n",
    "+++\nsummary = \"\"\"\nAbout teh queue\n\"\"\"\n[params]\ntitle = \"recieve\"\n+++\n",
    "---\n\nA rule, and then teh text.\n\n---\n",
    "---\n\nNote: a rule again.\n\nAnd teh text.\n\n---\n",
    "---\n\"title\": \"In teh box\" # not \"recieve\"\n---\n",
    "---\ntitle: In teh box\nlast seen: recieve\n---\n",
    "+++\nsummary = \"\"\"\nFirst\nx = teh sum\n\"\"\"\nslug = \"recieve\"\n+++\n",
    "{\n  \"title\": \"In teh box\",\n\n  \"seo\": {\n    \"title\": \"recieve\"\n  }\n}\n",
    "{{< figure\n  src=\"a.png\"\n\n  class=\"recieve\"\n>}}\n\nSee teh figure.\n",
    "{{< code file=\"a.go\" >}}\n\nRead teh code.\n\n{{< code >}}\nrecieve\n{{< /code >}}\n",
    "\\begin{align}\nrecieve &= 1\n\\end{align}\n\nSo teh sum is one.\n",
    "$$ is the shell's id.\n\nPrint teh id.\n\nAgain $$ is used.\n",
    "It takes \\[one | \\[teh other\\]].\n",
    "<a class = \"recieve\">Open teh page</a>\n",
    "<Card\n  // recieve\n  a=\"b\"\n\n  b=\"recieve\"\n/>\n\nSee teh card.\n",
    "export const a = [\n  'b',\n\n  'recieve',\n];\n\nUse teh list.\n",
    "Write {'{'} before teh name and {'}'} after it. { /* recieve */ }\n",
    "# In teh box \\{#recieve}\n",
    "Half typed <a href=\"x and {{ teh [rest `\n",
    "Old Mac line ends.\r\r```\rrecieve\r```\r\rFind teh slip.\r",
    "```js\nconst recieve = \" // recieve\"; // Set teh value of recieve\n```\n",
    "Sie recieve das nicht, wenn es auf der Seite ist.\n\nBut teh English is read.\n",
];

fn typos(name: &str, text: &str) -> Vec<String> {
    let findings = Sandbox::new(&[(name, text)]).findings(&format!("check {name}"));
    let typos = findings.iter().filter(|finding| finding["rule"] == "typo");
    typos.map(|finding| finding["original"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn only_prose_is_read() {
    for text in MARKDOWN {
        assert_eq!(typos("post.md", text), ["teh"], "{text}");
        assert_eq!(typos("post.md", &text.replace('\n', "\r\n")), ["teh"], "with CRLF: {text}");
    }
}

#[test]
fn mdx_has_no_indented_code() {
    assert_eq!(
        typos("post.mdx", "export function f() {\n\n  recieve()\n}\n\n    Indent teh text.\n"),
        ["teh"]
    );
    assert_eq!(typos("post.mdx", "{/* proofread-disable-next-line */}\nrecieve\nteh\n"), ["teh"]);
    assert_eq!(typos("post.mdx", "{ /* proofread-disable-next-line */ }\nrecieve\nteh\n"), ["teh"]);
}

#[test]
fn a_named_file_of_another_type_is_plain_text() {
    assert_eq!(
        typos("notes.txt", "    Indent teh text at https://example.com/recieve.\n"),
        ["teh"]
    );
}

#[test]
fn a_fix_keeps_markup_and_quoting() {
    let sandbox = Sandbox::new(&[(
        "a.md",
        "---\ntitle: 'It doesnt work'\n---\n\n- Go to\n  **to** the [teh] page.\n\n[teh]: x\n",
    )]);
    sandbox.run("check --fix");
    assert_eq!(
        sandbox.read("a.md"),
        "---\ntitle: 'It doesnt work'\n---\n\n- Go **to** the [teh] page.\n\n[teh]: x\n"
    );
}
