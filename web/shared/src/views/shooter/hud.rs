//! The panel takes whatever shape keeps it off the field.

use macroquad::math::{IVec2, ivec2};
use tightrope_games::shooter::{Owl, Sight};

use super::field_corner;
use crate::{
    scene::Scene,
    views::hud::{self, ORIGIN},
};

/// A cell holds one icon and its bar or number.
const WIDEST_CELL: i32 = 78;
const NARROWEST_CELL: i32 = 34;
const CELL_IN_PAIRS: i32 = 58;
const ROW: i32 = 10;
const PIP: i32 = 8;
const MOST_WAVES: i32 = Sight::GROUPS as i32 + 1;
const PADDING: i32 = 2;
/// On a screen with no room outside the field, the owl and bullets show through it.
const OPACITY_OVER_FIELD: u16 = 120;

/// Four cells, with the waves below them.
#[derive(Clone, Copy)]
struct Layout {
    corner: IVec2,
    cell: i32,
    columns: i32,
}

impl Layout {
    fn of(screen: IVec2) -> Self {
        let room = field_corner(screen).x - 2 * PADDING;
        let (corner, cell, columns) = match room - ORIGIN.x {
            WIDEST_CELL.. => (ORIGIN, WIDEST_CELL, 1),
            _ if room >= NARROWEST_CELL => (ivec2(0, ORIGIN.y), room.min(WIDEST_CELL), 1),
            _ => (ORIGIN, CELL_IN_PAIRS, 2),
        };
        Self { corner, cell, columns }
    }

    fn pips_in_a_row(self) -> i32 {
        self.cell * self.columns / PIP
    }

    fn size(self) -> IVec2 {
        let rows = 4 / self.columns + 1 + (MOST_WAVES - 1) / self.pips_in_a_row();
        ivec2(self.cell * self.columns, ROW * rows) + 2 * PADDING
    }

    fn at(self, cell: i32) -> IVec2 {
        self.corner + PADDING + ivec2(cell % self.columns * self.cell, cell / self.columns * ROW)
    }

    fn covers_field(self, screen: IVec2) -> bool {
        (self.corner + self.size()).cmpgt(field_corner(screen)).all()
    }
}

pub fn draw(sight: &Sight, earlier_score: u64, shown_health: i32, clock: u32, scene: &mut Scene) {
    let (owl, layout, first) = (sight.owl(), Layout::of(scene.size), scene.pieces.len());
    let fill = |scene: &mut Scene, cell: i32, share: f32, colour: char| {
        let length = ((layout.cell - 15) as f32 * share).ceil() as i32;
        scene.rectangle(layout.at(cell) + ivec2(13, 3), ivec2(length, 4), colour);
    };
    hud::panel(layout.corner, layout.size(), scene);
    (0..2).for_each(|_| scene.keep_clear(layout.corner, layout.size()));

    hud::heart(layout.at(0) + 1, 4 * owl.health <= Owl::HEALTH, clock, scene);
    for (health, colour) in [(Owl::HEALTH, '2'), (shown_health, 'w'), (owl.health, 'r')] {
        fill(scene, 0, health as f32 / Owl::HEALTH as f32, colour);
    }

    let colour = if owl.recharge == 0 { 'c' } else { 'n' };
    scene.tile("sky.note", layout.at(1) + ivec2(2, 1)).tint(colour);
    fill(scene, 1, 1.0, '2');
    fill(scene, 1, 1.0 - owl.recharge as f32 / Owl::RECHARGE as f32, colour);

    let score = earlier_score + u64::from(sight.score());
    match score.to_string() {
        digits if 5 * digits.len() as i32 + 13 > layout.cell => {
            scene.number(&digits, layout.at(2) + 1, 'y');
        }
        _ => hud::score(layout.at(2) + 1, score, scene),
    }

    let (multiplier, time_left) = sight.chain();
    let colour = ['4', 'g', 'o'][(multiplier as usize + 2) / 4];
    scene.tile("sky.times", layout.at(3) + ivec2(0, 3)).tint(colour);
    scene.number(&multiplier.to_string(), layout.at(3) + ivec2(5, 1), colour);
    fill(scene, 3, 1.0, '2');
    fill(scene, 3, time_left, colour);

    draw_waves(sight, layout, scene);
    if layout.covers_field(scene.size) {
        for opacity in scene.pieces[first..].iter_mut().map(|piece| &mut piece.tint[3]) {
            *opacity = (u16::from(*opacity) * OPACITY_OVER_FIELD / 255) as u8;
        }
    }
}

fn draw_waves(sight: &Sight, layout: Layout, scene: &mut Scene) {
    let ((arrived, all), across) = (sight.waves(), layout.pips_in_a_row());
    for wave in 0..all {
        let colour = match wave + 1 {
            number if number < arrived || sight.is_won() => '3',
            number if number == arrived => 'y',
            _ if wave == Sight::GROUPS => 'r',
            _ => '5',
        };
        let place = ivec2(wave as i32 % across * PIP + 1, wave as i32 / across * ROW + 2);
        scene.tile("sky.pip", layout.at(4) + place).tint(colour);
    }
}

#[cfg(test)]
mod tests {
    use super::{super::FIELD, *};

    #[test]
    fn the_panel_is_off_the_field_on_any_screen_from_4_by_3_or_an_upright_phone() {
        for side in FIELD..2 * FIELD {
            for screen in [(4, 3), (3, 2), (16, 9), (2, 1)].map(|(x, y)| ivec2(side * x / y, side))
            {
                assert!(!Layout::of(screen).covers_field(screen), "{screen}");
            }
            for screen in [(4, 3), (553, 375), (2, 1)].map(|(y, x)| ivec2(side, side * y / x)) {
                assert!(!Layout::of(screen).covers_field(screen), "{screen}");
            }
        }
    }
}
