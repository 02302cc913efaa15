//! The history as CSV, for spreadsheets and scripts. Nothing in it is translated.

use mines_engine::Level;
use records::mines::Summary;

use crate::model::{board_of, figures_of};

/// Without it, Excel takes the file for a legacy code page.
const BYTE_ORDER_MARK: char = '\u{feff}';
const HEADER: &str = "finished,level,width,height,mines,mode,won,ranked,paused,time_ms,bbbv,\
    solved_bbbv,bbbv_per_second,left,right,chords,efficiency,no_flags,nickname,comment,difficulty";

pub fn table<'a>(games: impl Iterator<Item = &'a Summary>) -> String {
    let rows = std::iter::once(format!("{BYTE_ORDER_MARK}{HEADER}")).chain(games.map(row));
    rows.map(|row| row + "\r\n").collect()
}

fn row(game: &Summary) -> String {
    let (category, stored, figures) = (&game.category, game.figures, figures_of(game));
    let finished =
        glib::DateTime::from_unix_utc(game.finished_at).and_then(|time| time.format_iso8601());
    let level = board_of(category).and_then(|(spec, _)| spec.level());
    let (mode, difficulty) = category
        .mode
        .split_once('/')
        .unwrap_or((&category.mode, ""));
    let ratio = |ratio: Option<f64>| ratio.map(|ratio| format!("{ratio:.3}")).unwrap_or_default();
    let bit = |is_set: bool| u8::from(is_set).to_string();
    [
        finished.unwrap_or_default().into(),
        level.map_or("custom", Level::id).into(),
        format!("{},{},{}", category.width, category.height, category.mines),
        text(mode),
        [game.won, game.ranked, game.paused].map(bit).join(","),
        format!("{},{},{}", stored.time_ms, stored.bbbv, stored.solved_bbbv),
        ratio(figures.bbbv_per_second()),
        format!("{},{},{}", stored.left, stored.right, stored.chords),
        ratio(figures.efficiency()),
        bit(stored.no_flags),
        text(&game.nickname),
        text(&game.comment),
        text(difficulty),
    ]
    .join(",")
}

/// Quotes a field. Spreadsheets run a formula even in quotes, but not after an apostrophe.
fn text(field: &str) -> String {
    const FORMULA_SIGNS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];
    let is_formula =
        field.trim_start().starts_with(FORMULA_SIGNS) || field.starts_with(['\t', '\r']);
    let guard = if is_formula { "'" } else { "" };
    format!("\"{guard}{}\"", field.replace('"', "\"\""))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::statistics::digest::tests::game;

    #[test]
    fn a_row_has_a_field_for_each_column() {
        let game = Summary {
            nickname: "=1+1".into(),
            comment: "a \"b\"".into(),
            ..game(true, 8000)
        };
        let expected = r#"1970-01-02T00:00:00Z,easy,8,8,10,"classic",1,1,0,8000,12,12,1.500,16,0,0,0.750,0,"'=1+1","a ""b""","""#;
        assert_eq!(
            table([game].iter()),
            format!("\u{feff}{HEADER}\r\n{expected}\r\n")
        );
        assert_eq!(expected.split(',').count(), HEADER.split(',').count());
    }

    #[test]
    fn a_difficulty_has_a_column_of_its_own() {
        let mut game = game(true, 8000);
        game.category.mode = "no-guess/hard".into();
        let row = row(&game);
        let fields: Vec<_> = row.split(',').collect();
        assert_eq!([fields[5], fields[20]], ["\"no-guess\"", "\"hard\""]);
    }

    #[test]
    fn every_kind_of_formula_stays_text() {
        for formula in ["=A1", "+1", "-1", "@SUM(A1)", " =1", "\t1", "\r1", "＝1"] {
            assert_eq!(text(formula), format!("\"'{formula}\""));
        }
        assert_eq!(text("a=1,\nb"), "\"a=1,\nb\"");
    }
}
