//! Draws the tables of `docs/performance.md`, from standard input, as SVG on standard output.
//!
//! A table is drawn if a line `<!-- chart: TITLE -->` comes before it. It has a column for each set,
//! and each cell is keygen / encaps / decaps.

use std::error::Error;
use std::io::{read_to_string, stdin};

const OPERATIONS: [(&str, &str); 3] =
    [("keygen", "#0072b2"), ("encaps", "#e69f00"), ("decaps", "#009e73")];

// In pixels.
const WIDTH: u32 = 920;
const LABELS: u32 = 230;
const COLUMN: u32 = 230;
const LONGEST_BAR: f64 = 180.0;
const BAR: u32 = 10;
const LINE: u32 = 24;

struct Table<'a> {
    title: &'a str,
    sets: Vec<&'a str>,
    rows: Vec<Row>,
}

struct Row {
    name: String,
    /// By set and operation: the figure as it is written, and its value.
    cells: Vec<Vec<Option<(String, f64)>>>,
}

fn main() -> Result<(), Box<dyn Error>> {
    let page = read_to_string(stdin())?;
    let tables = page.split("<!-- chart: ").skip(1).map(parse).collect::<Option<Vec<_>>>();
    let tables =
        tables.filter(|tables| !tables.is_empty()).ok_or("no table, or a malformed one")?;

    let (mut shapes, mut y) = (Vec::new(), LINE);
    for (x, (operation, colour)) in (LABELS..).step_by(90).zip(OPERATIONS) {
        shapes.push(bar(x, y - BAR, f64::from(BAR), colour));
        shapes.push(text(f64::from(x + 2 * BAR), y, 13, operation));
    }
    for table in &tables {
        y = draw(table, y + LINE, &mut shapes);
    }
    println!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {y}" font-family="sans-serif">"#
    );
    println!(r#"<rect width="{WIDTH}" height="{y}" fill="white"/>"#);
    println!("{}\n</svg>", shapes.join("\n"));
    Ok(())
}

/// The title and the table with which `text` starts.
fn parse(text: &str) -> Option<Table<'_>> {
    let (title, rest) = text.split_once(" -->")?;
    let lines = rest.trim_start().lines().take_while(|line| line.starts_with('|'));
    let mut lines = lines.map(|line| line.trim_end_matches('|').split('|').skip(1).map(str::trim));
    let sets = lines.next()?.skip(1).collect();
    let rows = lines.skip(1).map(|mut cells| {
        let name = cells.next()?.replace(['`', '*'], "");
        let cells = cells.map(|cell| cell.split(" / ").map(figure).collect());
        Some(Row { name, cells: cells.collect::<Result<_, _>>().ok()? })
    });
    Some(Table { title, sets, rows: rows.collect::<Option<_>>()? })
}

/// A dash is no figure.
fn figure(text: &str) -> Result<Option<(String, f64)>, Box<dyn Error>> {
    Ok(if text == "–" { None } else { Some((text.into(), text.parse()?)) })
}

/// Returns where the table ends. All its bars have one scale.
fn draw(table: &Table, mut y: u32, shapes: &mut Vec<String>) -> u32 {
    let figures = table.rows.iter().flat_map(|row| row.cells.iter().flatten().flatten());
    let scale = LONGEST_BAR / figures.map(|(_, value)| *value).fold(0.0, f64::max);
    let columns = (LABELS..).step_by(COLUMN as usize);

    shapes.push(text(10.0, y + BAR, 16, table.title));
    y += LINE + BAR;
    shapes.extend(columns.clone().zip(&table.sets).map(|(x, set)| text(x.into(), y, 13, set)));
    y += BAR;
    for row in &table.rows {
        shapes.push(text(10.0, y + 2 * BAR, 13, &row.name));
        for (x, cell) in columns.clone().zip(&row.cells) {
            for ((y, figure), (_, colour)) in (y..).step_by(BAR as usize).zip(cell).zip(OPERATIONS)
            {
                let Some((written, value)) = figure else { continue };
                shapes.push(bar(x, y, value * scale, colour));
                shapes.push(text(f64::from(x + 4) + value * scale, y + BAR - 2, 10, written));
            }
        }
        y += 4 * BAR;
    }
    y
}

fn bar(x: u32, y: u32, width: f64, colour: &str) -> String {
    format!(r#"<rect x="{x}" y="{y}" width="{width:.1}" height="{}" fill="{colour}"/>"#, BAR - 1)
}

fn text(x: f64, y: u32, size: u32, text: &str) -> String {
    let text = text.replace('&', "&amp;").replace('<', "&lt;");
    format!(r#"<text x="{x:.1}" y="{y}" font-size="{size}">{text}</text>"#)
}
