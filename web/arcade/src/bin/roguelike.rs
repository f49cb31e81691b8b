//! What a player of the roguelike downloads.

tightrope_arcade::game_module!(tightrope_shared::views::roguelike::RoguelikeView);
