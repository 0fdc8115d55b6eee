//! Which script a character, or a piece of text, is written in.

/// The languages that we review, and speak.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Deserialize, schemars::JsonSchema,
)]
pub enum Language {
    #[default]
    #[serde(rename = "en")]
    English,
    #[serde(rename = "ja")]
    Japanese,
}

impl Language {
    /// The language that most of `prose` is in.
    pub fn of(prose: &str) -> Language {
        let (mut kana, mut latin) = (0_usize, 0_usize);
        for c in prose.chars() {
            kana += usize::from(is_kana(c));
            latin += usize::from(c.is_ascii_alphabetic());
        }
        // Japanese technical writing is full of Latin names, and English has next to no kana.
        if kana * 8 > latin { Language::Japanese } else { Language::English }
    }
}

pub fn is_hiragana(c: char) -> bool {
    matches!(c, 'ぁ'..='ゖ' | 'ゝ' | 'ゞ')
}

/// Includes the long vowel mark, but not the middle dot.
pub fn is_katakana(c: char) -> bool {
    matches!(c, 'ァ'..='ヺ' | 'ー'..='ヾ')
}

pub fn is_kana(c: char) -> bool {
    is_hiragana(c) || is_katakana(c)
}

pub fn is_kanji(c: char) -> bool {
    matches!(c, '一'..='\u{9FFF}' | '々' | '〆' | '\u{3400}'..='\u{4DBF}' | '\u{F900}'..='\u{FAFF}' | '\u{20000}'..='\u{323AF}')
}

/// Kana, kanji and full-width forms: text that is written without spaces.
pub fn is_cjk(c: char) -> bool {
    matches!(c, '\u{3000}'..='\u{30FF}' | '\u{FF00}'..='\u{FF9F}') || is_kanji(c)
}

/// Characters that take no room when text is shown.
pub fn is_invisible(c: char) -> bool {
    matches!(
        c,
        '\u{AD}' | '\u{34F}' | '\u{61C}' | '\u{115F}' | '\u{1160}' | '\u{180E}' | '\u{3164}' | '\u{FEFF}' | '\u{FFA0}'
        | '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2060}'..='\u{206F}'
        | '\u{FE00}'..='\u{FE0F}' | '\u{E0000}'..='\u{E01EF}'
    )
}
