//! What a player of the fighter downloads.

tightrope_arcade::game_module!(tightrope_shared::views::fighter::FighterView);
