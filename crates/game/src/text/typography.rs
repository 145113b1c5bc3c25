//! Undoes what word processors and web pages do to notation.

/// Whether a character shows nothing: white space, or one of the characters without width that copied text holds.
pub fn is_blank(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}')
}

/// The text as it would be typed on a plain keyboard: `1–0` with an en dash becomes `1-0`, and `½` becomes `1/2`.
pub fn plain_text(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '\u{2010}'..='\u{2015}' | '\u{2212}' => plain.push('-'),
            '“' | '”' | '„' => plain.push('"'),
            '×' => plain.push('x'),
            '½' => plain += "1/2",
            '…' => plain += "...",
            _ if is_blank(character) => plain.push(' '),
            _ => plain.push(character),
        }
    }
    plain
}
