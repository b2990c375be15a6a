//! A date of publication, which may be only a year or a month.

use std::fmt;
use std::str::FromStr;

use serde::{Serialize, Serializer};

/// A publication date, known to the year, the month or the day.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Date {
    year: u16,
    month: Option<u16>,
    day: Option<u16>,
}

/// The number of days in a month, or 0 if there is no such month.
fn days_in_month(year: u16, month: u16) -> u16 {
    let first = || jiff::civil::Date::new(year.try_into().ok()?, month.try_into().ok()?, 1).ok();
    first().map_or(0, |first| first.days_in_month().unsigned_abs().into())
}

impl Date {
    /// Reads a date as bibliographies write it. A range such as `2019-05/2019-06` gives its start.
    /// The letter in `2020a`, and a closing mark of doubt, are ignored.
    pub fn of_publication(text: &str) -> Option<Self> {
        let (year, rest) = text.trim().trim_end_matches(['?', '~', '%']).split_at_checked(4)?;
        let rest = rest.strip_prefix(|c: char| c.is_ascii_alphabetic()).unwrap_or(rest);
        let text = format!("{year}{rest}");
        let starts = ["/", "–", "-"].map(|dash| Some(text.split_once(dash)?.0));
        [Some(&text[..])].into_iter().chain(starts).flatten().find_map(|text| text.parse().ok())
    }

    /// The year.
    pub fn year(self) -> u16 {
        self.year
    }

    /// The year, month and day on which the period ends.
    fn last_day(self) -> (u16, u16, u16) {
        let month = self.month.unwrap_or(12);
        (self.year, month, self.day.unwrap_or(days_in_month(self.year, month)))
    }

    /// Whether this date is after the end of `cutoff`, or `None` if it could be on either side.
    pub fn is_after(self, cutoff: Self) -> Option<bool> {
        let first_day = (self.year, self.month.unwrap_or(1), self.day.unwrap_or(1));
        let (begins_after, ends_after) =
            (first_day > cutoff.last_day(), self.last_day() > cutoff.last_day());
        (begins_after == ends_after).then_some(begins_after)
    }
}

impl FromStr for Date {
    type Err = &'static str;

    /// Parses a date, ignoring any time. The year must come first: 01/02/2024 is ambiguous.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let day = text.trim().split(['T', ' ']).next().unwrap_or_default();
        let parts: Result<Vec<u16>, _> = day.split(['-', '/', '.']).map(str::parse).collect();
        let exists = |year, month, day| (1..=days_in_month(year, month)).contains(&day);
        match parts.unwrap_or_default()[..] {
            [year @ 1000..=9999] => Ok(Self { year, month: None, day: None }),
            [year @ 1000..=9999, month @ 1..=12] => {
                Ok(Self { year, month: Some(month), day: None })
            }
            [year @ 1000..=9999, month, day] if exists(year, month, day) => {
                Ok(Self { year, month: Some(month), day: Some(day) })
            }
            _ => Err("write a date as 2023, 2023-12 or 2023-12-31"),
        }
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.year)?;
        [self.month, self.day].iter().flatten().try_for_each(|part| write!(f, "-{part:02}"))
    }
}

impl Serialize for Date {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
