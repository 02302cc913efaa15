//! The printed sheet: the board as it stands, and then the moves of every game in columns.

use backgammon_engine::formats::ids;
use gtk::pango::EllipsizeMode;
use shell::i18n::gettext;
use shell::print::{Document, Paper, text_layout};

use crate::board;
use crate::model::look::{Look, Theme};
use crate::model::scene::Scene;
use crate::model::{MatchState, Settings, view, words};

const HEADING_HEIGHT: f64 = 62.0;
const LINE: f64 = 13.0;
const COLUMN_WIDTH: f64 = 230.0;
/// The part of the first page that the board may take.
const BOARD_SHARE: f64 = 0.45;

pub struct Sheet {
    heading: [String; 3],
    scene: Scene,
    look: Look,
    /// Each line of the moves, and whether it is the title of a game.
    lines: Vec<(String, bool)>,
}

impl Sheet {
    pub fn of(state: &MatchState) -> Self {
        let play = state.play();
        let mut lines = Vec::new();
        for (index, game) in play.games().iter().enumerate() {
            lines.push((words::game_title(index), true));
            let moves = words::moves(game).into_iter();
            lines.extend(moves.map(|(side, text)| (words::attributed(play, side, &text), false)));
            lines.extend(
                game.outcome()
                    .map(|outcome| (words::winner(play, outcome), true)),
            );
            lines.push((String::new(), false));
        }
        lines.pop();
        let mut scene = view::scene(state, None);
        scene.dice.retain(|die| die.value != 0);
        Self {
            heading: [
                words::score_line(play),
                words::contest(play),
                ids::gnubg_id(&state.game().snapshot()),
            ],
            scene,
            look: Look {
                theme: Theme::Monochrome,
                ..Settings::default().look()
            },
            lines,
        }
    }

    fn draw_top(&self, cr: &cairo::Context, paper: Paper) {
        for (text, (y, size)) in self
            .heading
            .iter()
            .zip([(0.0, 16.0), (24.0, 10.0), (39.0, 8.0)])
        {
            write(cr, text, (0.0, y), size, paper.width);
        }
        cr.save().ok();
        cr.translate(0.0, HEADING_HEIGHT);
        board::draw(
            cr,
            &self.scene,
            self.look,
            paper.width,
            paper.height * BOARD_SHARE,
        );
        cr.restore().ok();
    }
}

/// The grid of lines on one page.
struct Columns {
    top: f64,
    rows: usize,
    count: usize,
}

impl Columns {
    fn of(paper: Paper, page: usize) -> Self {
        let top = if page == 0 {
            HEADING_HEIGHT + paper.height * BOARD_SHARE + LINE
        } else {
            0.0
        };
        let rows = (((paper.height - top) / LINE) as usize).max(page.min(1));
        Self {
            top,
            rows,
            count: ((paper.width / COLUMN_WIDTH) as usize).max(1),
        }
    }

    fn lines(&self) -> usize {
        self.rows * self.count
    }
}

fn write(cr: &cairo::Context, text: &str, (x, y): (f64, f64), size: f64, width: f64) {
    let layout = text_layout(cr, text, size, width);
    // A long name gives way to the move that follows it.
    layout.set_ellipsize(EllipsizeMode::Start);
    cr.set_source_rgb(0.0, 0.0, 0.0);
    cr.new_path();
    cr.move_to(x, y);
    pangocairo::functions::show_layout(cr, &layout);
}

impl Document for Sheet {
    fn title(&self) -> String {
        gettext("Backgammon")
    }

    fn page_count(&self, paper: Paper) -> usize {
        let left_over = self
            .lines
            .len()
            .saturating_sub(Columns::of(paper, 0).lines());
        1 + left_over.div_ceil(Columns::of(paper, 1).lines())
    }

    fn draw_page(&self, cr: &cairo::Context, paper: Paper, page: usize) {
        if page == 0 {
            self.draw_top(cr, paper);
        }
        let columns = Columns::of(paper, page);
        let width = paper.width / columns.count as f64;
        let printed = (0..page).map(|page| Columns::of(paper, page).lines()).sum();
        for (index, (text, is_title)) in self
            .lines
            .iter()
            .skip(printed)
            .take(columns.lines())
            .enumerate()
        {
            let (x, y) = (
                (index / columns.rows) as f64 * width,
                columns.top + (index % columns.rows) as f64 * LINE,
            );
            let (indent, size) = if *is_title { (0.0, 10.0) } else { (LINE, 8.5) };
            write(cr, text, (x + indent, y), size, width - indent - LINE);
        }
    }
}
