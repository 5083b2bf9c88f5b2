//! Plots the population against the generation.

use life_core::Int;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Line;
use ratatui::widgets::{Sparkline, Widget};

use super::Theme;
use super::axes::round_numbers;
use crate::app::Graph;
use crate::layout::Regions;
use crate::numbers::{compact, labels};

/// The least distance between two labels of generations, in columns.
const LABEL_SPACING: u32 = 10;
const LABEL_WIDTH: usize = 8;

pub fn draw(graph: &Graph, theme: &Theme, regions: &Regions, buffer: &mut Buffer) {
    let samples = graph.samples();
    let populations = || samples.iter().map(|(_, population)| population);
    let (Some(least), Some(most)) = (populations().min(), populations().max()) else { return };
    if regions.graph.height < 2 {
        return;
    }
    let (first, last) = (&samples[0].0, &samples[samples.len() - 1].0);
    let [area, x_axis] = Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).areas(regions.graph);
    let [y_axis, plot] =
        Layout::horizontal([Constraint::Length(regions.gutter.width), Constraint::Fill(1)]).areas(area);

    // A short run takes one column a generation, and a long one is squeezed to fit.
    let columns = (last - first + 1).to_u64().map_or(plot.width.into(), |span| span.min(plot.width.into()));
    if columns == 0 {
        return;
    }
    let levels = 8 * u64::from(plot.height);
    // A column in which no generation was seen stays empty.
    let mut bars = vec![0; columns as usize];
    for (generation, population) in samples {
        let column = share(&(columns - 1).into(), generation - first, &(last - first)).to_u64().unwrap_or(0);
        let level = 1 + share(&(population - least), (levels - 1).into(), &(most - least)).to_u64().unwrap_or(0);
        bars[column as usize] = level.max(bars[column as usize]);
    }
    Sparkline::default().data(bars).max(levels).bar_set(theme.bars()).style(theme.live).render(plot, buffer);
    draw_populations(least, most, theme, y_axis, buffer);
    Line::styled("gen ", theme.faint).right_aligned().render(Rect { width: y_axis.width, ..x_axis }, buffer);
    draw_generations(first, last, columns, theme, Rect { x: plot.x, width: plot.width, ..x_axis }, buffer);
}

/// The top of the plot is the greatest population, and its bottom the least.
fn draw_populations(least: &Int, most: &Int, theme: &Theme, axis: Rect, buffer: &mut Buffer) {
    let tick = theme.pick('╶', ' ');
    let width = usize::from(axis.width - 1);
    let mut labels = vec![(axis.height - 1, format!("{}{tick}", compact(least))), (axis.height / 2, "cells ".into())];
    labels.extend((least != most).then(|| (0, format!("{}{tick}", compact(most)))));
    for (row, text) in labels {
        buffer.set_stringn(axis.x, axis.y + row, format!("{text:>0$}", width + 1), width + 1, theme.faint);
    }
}

/// Labels round generations, of which those from `first` to `last` take so many `columns`.
fn draw_generations(first: &Int, last: &Int, columns: u64, theme: &Theme, axis: Rect, buffer: &mut Buffer) {
    let (span, last_column) = (last - first, Int::from(columns - 1));
    let spacing = share(&span, LABEL_SPACING.into(), &last_column).max(LABEL_SPACING.into());
    let mut generations = round_numbers(first, last, &spacing);
    if generations.is_empty() {
        generations.push(first.clone());
    }
    for (generation, label) in generations.iter().zip(labels(&generations, LABEL_WIDTH, theme.pick('…', '~'))) {
        let text = format!("{}{label}", theme.pick('╵', '|'));
        let column = share(&last_column, generation - first, &span).to_u64().unwrap_or(0) as u16;
        if usize::from(column) + text.chars().count() <= axis.width.into() {
            buffer.set_string(axis.x + column, axis.y, text, theme.faint);
        }
    }
}

/// `whole` × `part` / `of`, and 0 out of none.
fn share(whole: &Int, part: Int, of: &Int) -> Int {
    (whole * part).div_mod_floor(of).unwrap_or_default().0
}
