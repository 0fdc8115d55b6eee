//! What each class of the lexicon means, in IPADIC's own terms.
//!
//! The table has a `u64` for each class, with a bit for each of [`FEATURES`] that it has.

/// Parts of speech, their subdivisions, conjugations and inflected forms. One that ends in `・`
/// covers a family.
pub const FEATURES: &str = "BOS/EOS 名詞 動詞 形容詞 副詞 連体詞 接続詞 接頭詞 助詞 助動詞 記号 \
    感動詞 フィラー 自立 非自立 接尾 一般 固有名詞 代名詞 数 助数詞 サ変接続 形容動詞語幹 副詞可能 \
    助動詞語幹 ナイ形容詞語幹 格助詞 係助詞 副助詞 接続助詞 並立助詞 終助詞 連語 引用 \
    一段 五段・ 五段・サ行 サ変・ カ変・ 特殊・タ 特殊・ダ 特殊・デス 特殊・マス 特殊・ナイ 特殊・タイ \
    基本形 未然形 未然ウ接続 未然レル接続 連用形 連用タ接続 連用テ接続 仮定形 命令ｅ 体言接続 ガル接続";

/// The bit of a feature.
pub fn feature(name: &str) -> Option<u64> {
    FEATURES.split(' ').position(|feature| feature == name).map(|index| 1 << index)
}

#[derive(Clone, Copy)]
pub struct Classes<'a>(pub &'a [u8]);

impl Classes<'_> {
    #[inline]
    pub fn features(self, class: u16) -> u64 {
        u64::from_le_bytes(self.0.as_chunks().0[usize::from(class)])
    }
}
