//! What a player of the platformer downloads.

tightrope_arcade::game_module!(tightrope_shared::views::platformer::PlatformerView);
