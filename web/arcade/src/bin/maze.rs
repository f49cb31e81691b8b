//! What a player of the maze downloads.

tightrope_arcade::game_module!(tightrope_shared::views::maze::MazeView);
