//! Languages' codes, names and plural rules.

/// A language whose names and plural rule are built in. A game can have any other too.
#[derive(Clone, Copy, Debug)]
pub struct KnownLanguage {
    /// Such as `pt_BR`.
    pub code: &'static str,
    /// What it is called in English.
    pub english_name: &'static str,
    /// What its speakers call it.
    pub own_name: &'static str,
    /// Its `Plural-Forms` header.
    pub plural_forms: &'static str,
}

const ONE_FORM: &str = "nplurals=1; plural=0;";
pub(super) const LIKE_ENGLISH: &str = "nplurals=2; plural=(n != 1);";
const LIKE_FRENCH: &str = "nplurals=2; plural=(n > 1);";
const LIKE_RUSSIAN: &str =
    "nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : n%10>=2 && n%10<=4 && (n%100<12 || n%100>14) ? 1 : 2);";
const LIKE_POLISH: &str = "nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<12 || n%100>14) ? 1 : 2);";
const LIKE_CZECH: &str = "nplurals=3; plural=(n==1 ? 0 : n>=2 && n<=4 ? 1 : 2);";
const LIKE_ARABIC: &str =
    "nplurals=6; plural=(n==0 ? 0 : n==1 ? 1 : n==2 ? 2 : n%100>=3 && n%100<=10 ? 3 : n%100>=11 ? 4 : 5);";
const LIKE_ROMANIAN: &str = "nplurals=3; plural=(n==1 ? 0 : n==0 || (n%100>0 && n%100<20) ? 1 : 2);";
const LIKE_LITHUANIAN: &str =
    "nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : n%10>=2 && (n%100<10 || n%100>=20) ? 1 : 2);";
const LIKE_LATVIAN: &str = "nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : n!=0 ? 1 : 2);";
const LIKE_SLOVENIAN: &str = "nplurals=4; plural=(n%100==1 ? 0 : n%100==2 ? 1 : n%100==3 || n%100==4 ? 2 : 3);";
const LIKE_ICELANDIC: &str = "nplurals=2; plural=(n%10!=1 || n%100==11);";
const LIKE_IRISH: &str = "nplurals=5; plural=(n==1 ? 0 : n==2 ? 1 : n>=3 && n<=6 ? 2 : n>=7 && n<=10 ? 3 : 4);";

const fn language(
    code: &'static str,
    english_name: &'static str,
    own_name: &'static str,
    plural_forms: &'static str,
) -> KnownLanguage {
    KnownLanguage { code, english_name, own_name, plural_forms }
}

/// In the order of their English names.
pub static KNOWN_LANGUAGES: &[KnownLanguage] = &[
    language("ar", "Arabic", "العربية", LIKE_ARABIC),
    language("be", "Belarusian", "Беларуская", LIKE_RUSSIAN),
    language("bn", "Bengali", "বাংলা", LIKE_FRENCH),
    language("bg", "Bulgarian", "Български", LIKE_ENGLISH),
    language("ca", "Catalan", "Català", LIKE_ENGLISH),
    language("zh_CN", "Chinese (Simplified)", "简体中文", ONE_FORM),
    language("zh_TW", "Chinese (Traditional)", "繁體中文", ONE_FORM),
    language("hr", "Croatian", "Hrvatski", LIKE_RUSSIAN),
    language("cs", "Czech", "Čeština", LIKE_CZECH),
    language("da", "Danish", "Dansk", LIKE_ENGLISH),
    language("nl", "Dutch", "Nederlands", LIKE_ENGLISH),
    language("en", "English", "English", LIKE_ENGLISH),
    language("et", "Estonian", "Eesti", LIKE_ENGLISH),
    language("fi", "Finnish", "Suomi", LIKE_ENGLISH),
    language("fr", "French", "Français", LIKE_FRENCH),
    language("de", "German", "Deutsch", LIKE_ENGLISH),
    language("el", "Greek", "Ελληνικά", LIKE_ENGLISH),
    language("he", "Hebrew", "עברית", LIKE_ENGLISH),
    language("hi", "Hindi", "हिन्दी", LIKE_FRENCH),
    language("hu", "Hungarian", "Magyar", LIKE_ENGLISH),
    language("is", "Icelandic", "Íslenska", LIKE_ICELANDIC),
    language("id", "Indonesian", "Bahasa Indonesia", ONE_FORM),
    language("ga", "Irish", "Gaeilge", LIKE_IRISH),
    language("it", "Italian", "Italiano", LIKE_ENGLISH),
    language("ja", "Japanese", "日本語", ONE_FORM),
    language("ko", "Korean", "한국어", ONE_FORM),
    language("lv", "Latvian", "Latviešu", LIKE_LATVIAN),
    language("lt", "Lithuanian", "Lietuvių", LIKE_LITHUANIAN),
    language("ms", "Malay", "Bahasa Melayu", ONE_FORM),
    language("nb", "Norwegian", "Norsk", LIKE_ENGLISH),
    language("fa", "Persian", "فارسی", LIKE_FRENCH),
    language("pl", "Polish", "Polski", LIKE_POLISH),
    language("pt", "Portuguese", "Português", LIKE_ENGLISH),
    language("pt_BR", "Portuguese (Brazil)", "Português (Brasil)", LIKE_FRENCH),
    language("ro", "Romanian", "Română", LIKE_ROMANIAN),
    language("ru", "Russian", "Русский", LIKE_RUSSIAN),
    language("sr", "Serbian", "Српски", LIKE_RUSSIAN),
    language("sk", "Slovak", "Slovenčina", LIKE_CZECH),
    language("sl", "Slovenian", "Slovenščina", LIKE_SLOVENIAN),
    language("es", "Spanish", "Español", LIKE_ENGLISH),
    language("es_419", "Spanish (Latin America)", "Español (Latinoamérica)", LIKE_ENGLISH),
    language("sv", "Swedish", "Svenska", LIKE_ENGLISH),
    language("th", "Thai", "ไทย", ONE_FORM),
    language("tr", "Turkish", "Türkçe", LIKE_ENGLISH),
    language("uk", "Ukrainian", "Українська", LIKE_RUSSIAN),
    language("ur", "Urdu", "اردو", LIKE_ENGLISH),
    language("vi", "Vietnamese", "Tiếng Việt", ONE_FORM),
];

/// A code taken apart, in lower case.
struct Tag {
    language: String,
    /// Its script and its region, where it has them.
    details: Vec<String>,
}

impl Tag {
    /// Reads `pt_BR`, a browser's `pt-BR`, and a system's `pt_BR.UTF-8`.
    fn new(code: &str) -> Self {
        let code = code.split('.').next().unwrap_or(code).to_ascii_lowercase();
        let mut parts = code.split(['_', '-', '@']).map(String::from);
        let language = parts.next().unwrap_or_default();
        Self { language: if language == "no" { "nb".into() } else { language }, details: parts.collect() }
    }

    fn has(&self, detail: &str) -> bool {
        self.details.iter().any(|own| own == detail)
    }

    /// Catalogues usually name the two ways of writing Chinese by a region, and systems by a script.
    fn is_traditional_chinese(&self) -> bool {
        self.language == "zh" && !self.has("hans") && ["hant", "tw", "hk", "mo"].iter().any(|it| self.has(it))
    }
}

/// The code among `available` that best serves someone who asks for `wanted`: the same one, or else the language with no
/// region, or else that of another region.
pub fn best_match<'a>(wanted: &str, available: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let wanted = Tag::new(wanted);
    let distance = |code: &'a str| {
        let tag = Some(Tag::new(code)).filter(|tag| tag.language == wanted.language)?;
        let lacking = wanted.details.iter().filter(|detail| !tag.has(detail)).count();
        Some((tag.is_traditional_chinese() != wanted.is_traditional_chinese(), lacking, tag.details.len(), code))
    };
    available.into_iter().filter_map(distance).min().map(|(.., code)| code)
}

/// What is built in for the language that is nearest to a code.
pub fn known_language(code: &str) -> Option<&'static KnownLanguage> {
    let nearest = best_match(code, KNOWN_LANGUAGES.iter().map(|known| known.code))?;
    KNOWN_LANGUAGES.iter().find(|known| known.code == nearest)
}

/// A code as gettext writes it, such as `pt_BR` for `pt-br`. `None` if it is not a language's code.
pub fn standard_code(code: &str) -> Option<String> {
    let mut parts = code.trim().split(['_', '-']);
    let is_language = |part: &&str| (2..=3).contains(&part.len()) && part.bytes().all(|it| it.is_ascii_alphabetic());
    let mut standard = parts.next().filter(is_language)?.to_ascii_lowercase();
    for part in parts {
        if !(2..=8).contains(&part.len()) || !part.bytes().all(|it| it.is_ascii_alphanumeric()) {
            return None;
        }
        // A region is in capitals, and a script begins with one.
        let (capitals, rest) = part.split_at(if part.len() == 2 { 2 } else { usize::from(part.len() == 4) });
        standard = format!("{standard}_{}{}", capitals.to_ascii_uppercase(), rest.to_ascii_lowercase());
    }
    Some(standard)
}
