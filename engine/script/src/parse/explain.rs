//! Says what is wrong with a text that does not parse, and how to mend it.

use rhai::{LexError, ParseError, ParseErrorType, Token};

use super::{SyntaxError, line_of, tokens::tokens};

pub(super) fn explain(error: &ParseError, text: &str) -> SyntaxError {
    let line = line_of(error.position());
    let tokens = tokens(text);
    let on_line: Vec<&Token> = tokens.iter().filter(|it| it.line == line as usize).map(|it| &it.token).collect();
    if let Some(advice) = (0..on_line.len()).find_map(|start| foreign_habit(&on_line[start..])) {
        return SyntaxError { line, cause: advice.into() };
    }
    if let (ParseErrorType::FnMissingName, [Token::Fn, Token::Reserved(word), ..]) = (error.err_type(), &on_line[..]) {
        return SyntaxError { line, cause: in_own_words(&ParseErrorType::Reserved(word.to_string())) };
    }
    if matches!(error.err_type(), ParseErrorType::MissingToken(token, _) if token == ";") {
        // The parser only notices at the next token, which is often the first of a later line.
        let before = text.lines().nth(line as usize - 1).unwrap_or_default().chars();
        let begins_line =
            before.take(error.position().position().unwrap_or(1).saturating_sub(1)).all(char::is_whitespace);
        let previous = tokens.iter().rfind(|token| token.line < line as usize).filter(|_| begins_line);
        let line = previous.map_or(line, |token| token.line as u32);
        return SyntaxError { line, cause: "expected `;` to end the statement".into() };
    }
    SyntaxError { line, cause: in_own_words(error.err_type()) }
}

/// Advice, if the tokens begin with something that is right in another language.
fn foreign_habit(tokens: &[&Token]) -> Option<&'static str> {
    use Token::{Colon, Equals, For, Identifier, If, LeftBrace, LeftParen, Let, Reserved};
    let is_name = |token: &Token| matches!(token, Identifier(_));
    Some(match tokens {
        [Identifier(word), next, ..] if !matches!(next, Equals | Colon | Token::Comma | Token::SemiColon) => {
            match word.as_str() {
                "and" => "write `&&` for `and`",
                "or" => "write `||` for `or`",
                "not" => "write `!` for `not`",
                "elif" | "elseif" => "write `else if`",
                "func" | "function" | "def" if is_name(next) => "a function is declared with `fn`",
                _ => return None,
            }
        }
        [For, LeftParen, Let | Reserved(_), ..] => "a loop that counts is written `for i in 0..10 { }`",
        [Equals, LeftBrace, _, Colon, ..] => "a map begins with `#{`, as in `#{ hp: 3 }`",
        [Reserved(sign), ..] if **sign == "#" => "a comment begins with `//`",
        [Reserved(sign), ..] if **sign == "?" => "write `if condition { a } else { b }` for `? :`",
        [Reserved(sign), ..] if **sign == "===" || **sign == "!==" => "write `==` or `!=`, with two signs",
        [If, .., Colon] => "a block is written in braces: `if condition { }`",
        _ => return None,
    })
}

fn in_own_words(error: &ParseErrorType) -> String {
    match error {
        ParseErrorType::Reserved(word) if word == "var" => "a variable is declared with `let`, not `var`".into(),
        ParseErrorType::Reserved(word) if word == "null" || word == "nil" => format!("write `()` for `{word}`"),
        ParseErrorType::Reserved(word) => format!("`{word}` is a word of the language; choose another name"),
        ParseErrorType::AssignmentToConstant(name) if !name.is_empty() => {
            format!("`{name}` is a constant, and cannot be changed; declare it with `let`")
        }
        ParseErrorType::ExprTooDeep => "this is nested too deep; split it with `let`, or use `switch`".into(),
        ParseErrorType::UnknownOperator(symbol) if symbol.starts_with("**") => "write `pow(x, power)` for `**`".into(),
        ParseErrorType::UnknownOperator(symbol) if symbol == "++" || symbol == "--" => {
            format!("write `{}= 1` for `{symbol}`", &symbol[..1])
        }
        ParseErrorType::BadInput(LexError::ImproperSymbol(symbol, _)) if symbol == "=" => {
            "`=` assigns; write `==` to compare".into()
        }
        ParseErrorType::BadInput(LexError::UnexpectedInput(symbol)) if symbol == "." => {
            "`.` needs something before it; a decimal is written `0.5`".into()
        }
        ParseErrorType::BadInput(LexError::MalformedChar(_)) => {
            "single quotes hold one character; a text is written in double quotes".into()
        }
        ParseErrorType::BadInput(LexError::UnterminatedString) => "a text has no closing quote".into(),
        ParseErrorType::MismatchedType(wanted, _) if wanted.contains("iterable") => {
            "`for` needs a list or a range, as in `for i in 0..10`".into()
        }
        other => other.to_string().replacen("Expecting", "expected", 1).replacen("Unexpected", "unexpected", 1),
    }
}
