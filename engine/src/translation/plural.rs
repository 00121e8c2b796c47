//! The `Plural-Forms` of a catalogue: a C expression that picks a form for a number.

/// The most forms that a language can have. Arabic and Welsh have six.
pub(super) const MAX_FORMS: usize = 10;

/// Real rules are a fifth as long. This bounds how deep reading and working out a rule can recurse.
const MAX_LENGTH: usize = 1000;

/// The operators, from the loosest binding to the tightest. One that begins like another stands before it.
const OPERATORS: [&[&str]; 6] =
    [&["||"], &["&&"], &["==", "!="], &["<=", ">=", "<", ">"], &["+", "-"], &["*", "/", "%"]];

/// How deep brackets and conditions may lie in each other.
const MAX_DEPTH: usize = 32;

/// A `Plural-Forms` header cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say what each one means")]
pub enum PluralError {
    #[error("expected a rule such as `nplurals=2; plural=(n != 1);`")]
    Shape,
    #[error("nplurals must be a number from 1 to {MAX_FORMS}")]
    Count,
    #[error("the rule is too long")]
    TooLong,
    #[error("the rule cannot be read from `{0:.20}` on")]
    Syntax(String),
    #[error("the rule ends too soon")]
    Unfinished,
    #[error("the rule gives no form for the number {0}")]
    NoForm(u64),
}

/// How many plural forms a language has, and which of them goes with a number.
#[derive(Clone, Debug)]
pub struct PluralForms {
    count: usize,
    rule: Expression,
}

#[derive(Clone, Debug)]
enum Expression {
    /// The `n` that a form is wanted for.
    Count,
    Number(u64),
    Not(Box<Self>),
    Binary(&'static str, Box<[Self; 2]>),
    /// The condition and the two results.
    Condition(Box<[Self; 3]>),
}

impl PluralForms {
    /// Reads a header's value, such as `nplurals=2; plural=(n != 1);`.
    pub fn parse(header: &str) -> Result<Self, PluralError> {
        let header: String = header.split_whitespace().collect();
        if header.len() > MAX_LENGTH {
            return Err(PluralError::TooLong);
        }
        let part = |name: &str| header.split(';').find_map(|part| part.strip_prefix(name)).ok_or(PluralError::Shape);
        let count = part("nplurals=")?.parse().ok().filter(|count| (1..=MAX_FORMS).contains(count));
        let count = count.ok_or(PluralError::Count)?;
        let mut parser = Parser { rest: part("plural=")? };
        let rule = parser.condition(0)?;
        if !parser.rest.is_empty() {
            return Err(parser.fault());
        }
        match (0..=200).find(|n| rule.value(*n).is_none_or(|form| form >= count as u64)) {
            Some(n) => Err(PluralError::NoForm(n)),
            None => Ok(Self { count, rule }),
        }
    }

    /// How many forms there are.
    pub fn count(&self) -> usize {
        self.count
    }

    /// The form for a number, counted from 0.
    pub fn form_for(&self, n: u64) -> usize {
        self.rule.value(n).unwrap_or(0).min(self.count as u64 - 1) as usize
    }
}

impl Expression {
    /// `None` if it divides by zero.
    fn value(&self, n: u64) -> Option<u64> {
        Some(match self {
            Self::Count => n,
            Self::Number(number) => *number,
            Self::Not(inner) => u64::from(inner.value(n)? == 0),
            Self::Condition(parts) => parts[if parts[0].value(n)? != 0 { 1 } else { 2 }].value(n)?,
            Self::Binary(operator, pair) => {
                let (a, b) = (pair[0].value(n)?, pair[1].value(n)?);
                match *operator {
                    "||" => u64::from(a != 0 || b != 0),
                    "&&" => u64::from(a != 0 && b != 0),
                    "==" => u64::from(a == b),
                    "!=" => u64::from(a != b),
                    "<=" => u64::from(a <= b),
                    ">=" => u64::from(a >= b),
                    "<" => u64::from(a < b),
                    ">" => u64::from(a > b),
                    "+" => a.wrapping_add(b),
                    "-" => a.wrapping_sub(b),
                    "*" => a.wrapping_mul(b),
                    "/" => a.checked_div(b)?,
                    _ => a.checked_rem(b)?,
                }
            }
        })
    }
}

/// Reads a rule that has no spaces.
struct Parser<'a> {
    rest: &'a str,
}

impl Parser<'_> {
    fn take(&mut self, sign: &str) -> bool {
        self.rest.strip_prefix(sign).map(|rest| self.rest = rest).is_some()
    }

    fn expect(&mut self, sign: &str) -> Result<(), PluralError> {
        if self.take(sign) { Ok(()) } else { Err(self.fault()) }
    }

    fn fault(&self) -> PluralError {
        if self.rest.is_empty() { PluralError::Unfinished } else { PluralError::Syntax(self.rest.into()) }
    }

    fn condition(&mut self, depth: usize) -> Result<Expression, PluralError> {
        let test = self.binary(0, depth)?;
        if !self.take("?") {
            return Ok(test);
        }
        let yes = self.condition(depth + 1)?;
        self.expect(":")?;
        Ok(Expression::Condition(Box::new([test, yes, self.condition(depth + 1)?])))
    }

    fn binary(&mut self, level: usize, depth: usize) -> Result<Expression, PluralError> {
        let Some(operators) = OPERATORS.get(level) else { return self.operand(depth) };
        let mut left = self.binary(level + 1, depth)?;
        while let Some(operator) = operators.iter().copied().find(|operator| self.take(operator)) {
            left = Expression::Binary(operator, Box::new([left, self.binary(level + 1, depth)?]));
        }
        Ok(left)
    }

    fn operand(&mut self, depth: usize) -> Result<Expression, PluralError> {
        if depth > MAX_DEPTH {
            Err(PluralError::TooLong)
        } else if self.take("n") {
            Ok(Expression::Count)
        } else if self.take("!") {
            Ok(Expression::Not(Box::new(self.operand(depth + 1)?)))
        } else if self.take("(") {
            let inner = self.condition(depth + 1)?;
            self.expect(")").map(|()| inner)
        } else {
            let length = self.rest.bytes().take_while(u8::is_ascii_digit).count();
            let number = self.rest[..length].parse().map_err(|_| self.fault())?;
            self.rest = &self.rest[length..];
            Ok(Expression::Number(number))
        }
    }
}
