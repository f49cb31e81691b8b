//! What a player of the shooter downloads.

tightrope_arcade::game_module!(tightrope_shared::views::shooter::ShooterView);
