//! Printing the board as vectors, on several pages when it is large.

mod pages;

use std::cell::RefCell;
use std::collections::hash_map::{Entry, HashMap};

use mines_engine::{Cell, Face, Game};
use shell::i18n::gettext_f;
use shell::print::{Document, Paper};

use crate::art::{self, Look, Theme};
use crate::model::Session;
use crate::words;
use pages::{Pages, Part};

/// The room for the lines above and below the board, in points.
const HEADER: f64 = 48.0;
const FOOTER: f64 = 20.0;
/// The painter snaps to whole units, so tiles are painted large and scaled down.
const TILE_UNITS: f64 = 100.0;

pub struct Printout {
    game: Game,
    look: Look,
    heading: String,
    state: String,
    /// Each face is recorded once, so that a PDF holds it once.
    tiles: RefCell<HashMap<Face, cairo::RecordingSurface>>,
}

impl Printout {
    pub fn of(session: &Session) -> Self {
        let game = session.game().clone();
        let theme = match Theme::chosen_for(game.spec()) {
            Theme::Lcd => Theme::Modern,
            theme => theme,
        };
        let (mines, time) = (game.mines_left(), session.elapsed());
        let (mines, time) = (shell::locale::integer(mines), shell::locale::seconds(time));
        Self {
            // Light and outlined, which suits paper and a printer without colour.
            look: Look::new(theme, false, true),
            heading: words::category(&session.setup()),
            state: gettext_f(
                "Mines left: {mines} · Time: {time}",
                &[("mines", &mines), ("time", &time)],
            ),
            tiles: RefCell::default(),
            game,
        }
    }

    fn pages(&self, paper: Paper) -> Pages {
        Pages::new(
            self.game.size(),
            paper.width,
            paper.height - HEADER - FOOTER,
        )
    }

    fn draw_cells(&self, cr: &cairo::Context, part: &Part) -> Result<(), cairo::Error> {
        let mut tiles = self.tiles.borrow_mut();
        for (row, y) in (0..).zip(part.rows.clone()) {
            for (column, x) in (0..).zip(part.columns.clone()) {
                let face = art::shown_face(&self.game, Cell::new(x, y));
                if let Entry::Vacant(entry) = tiles.entry(face) {
                    entry.insert(self.record(face)?);
                }
                let [left, top] = [column, row].map(|n: i32| f64::from(n) * TILE_UNITS);
                cr.set_source_surface(&tiles[&face], left, top)?;
                cr.paint()?;
            }
        }
        Ok(())
    }

    fn record(&self, face: Face) -> Result<cairo::RecordingSurface, cairo::Error> {
        let bounds = cairo::Rectangle::new(0.0, 0.0, TILE_UNITS, TILE_UNITS);
        let surface = cairo::RecordingSurface::create(cairo::Content::ColorAlpha, Some(bounds))?;
        art::paint_tile(
            &cairo::Context::new(&surface)?,
            &self.look,
            face.into(),
            TILE_UNITS,
        );
        Ok(surface)
    }
}

impl Document for Printout {
    fn title(&self) -> String {
        self.heading.clone()
    }

    fn prefers_landscape(&self) -> bool {
        self.game.size().width() > self.game.size().height()
    }

    fn page_count(&self, paper: Paper) -> usize {
        self.pages(paper).count()
    }

    fn draw_page(&self, cr: &cairo::Context, paper: Paper, page: usize) {
        let pages = self.pages(paper);
        let part = pages.part(page);
        let write = |text: &str, size, top| {
            cr.move_to(0.0, top);
            let layout = shell::print::text_layout(cr, text, size, paper.width);
            layout.set_alignment(gtk::pango::Alignment::Center);
            pangocairo::functions::show_layout(cr, &layout);
        };
        write(&self.heading, 16.0, 0.0);
        write(&self.state, 10.0, 24.0);
        if pages.count() > 1 {
            write(
                &place(&part, page, pages.count()),
                9.0,
                paper.height - FOOTER + 6.0,
            );
        }
        let width = part.columns.len() as f64 * pages.side();
        cr.translate((paper.width - width) / 2.0, HEADER);
        cr.scale(pages.side() / TILE_UNITS, pages.side() / TILE_UNITS);
        // A failure stays on the context, and ends the print job with an error.
        self.draw_cells(cr, &part).ok();
    }
}

/// Says where on the board a page belongs.
fn place(part: &Part, page: usize, pages: usize) -> String {
    let span = |range: &std::ops::Range<u16>| format!("{}–{}", range.start + 1, range.end);
    gettext_f(
        "Page {page} of {pages}: rows {rows}, columns {columns}",
        &[
            ("page", &(page + 1).to_string()),
            ("pages", &pages.to_string()),
            ("rows", &span(&part.rows)),
            ("columns", &span(&part.columns)),
        ],
    )
}
