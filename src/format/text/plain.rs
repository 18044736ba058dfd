//! Lines of numbers in their usual form, which need no decoding and no cursor.

/// Reads buffered bytes. Whatever is unusual, and the end of the buffer, give `None`.
pub(crate) struct PlainLines<'a> {
    pub rest: &'a [u8],
    /// How many lines have been read.
    pub lines: u64,
}

impl PlainLines<'_> {
    /// A line of `COUNT` numbers with one space between them, and with LF or CRLF at its end.
    #[inline(always)]
    pub fn numbers<const COUNT: usize>(&mut self) -> Option<[u64; COUNT]> {
        let mut numbers = [0; COUNT];
        // By far the most common line, in one step.
        if let [first @ b'0'..=b'9', b' ', second @ b'0'..=b'9', b'\n', rest @ ..] = self.rest
            && let [a, b] = &mut numbers[..]
        {
            (*a, *b) = (u64::from(first - b'0'), u64::from(second - b'0'));
            (self.rest, self.lines) = (rest, self.lines + 1);
            return Some(numbers);
        }
        for (index, number) in numbers.iter_mut().enumerate() {
            if index > 0 {
                self.rest = self.rest.strip_prefix(b" ")?;
            }
            *number = self.number()?;
        }
        self.rest = self.rest.strip_prefix(b"\n").or_else(|| self.rest.strip_prefix(b"\r\n"))?;
        self.lines += 1;
        Some(numbers)
    }

    /// It stops after a leading zero or after four digits, so that the caller meets a digit and gives up.
    #[inline(always)]
    fn number(&mut self) -> Option<u64> {
        let mut number = self.digit()?;
        while (1..1000).contains(&number)
            && let Some(digit) = self.digit()
        {
            number = 10 * number + digit;
        }
        Some(number)
    }

    #[inline(always)]
    fn digit(&mut self) -> Option<u64> {
        let [digit @ b'0'..=b'9', rest @ ..] = self.rest else { return None };
        self.rest = rest;
        Some(u64::from(digit - b'0'))
    }
}
