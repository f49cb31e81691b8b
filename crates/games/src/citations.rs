//! The papers that the games' own directors follow, for a study's methods.

use tightrope_log::Citation;

pub const FIBONACCI: Citation = Citation {
    directors: &["traditional", "lla", "fla", "fla-cognitive", "fla-motivation"],
    short: "Masyfa et al., 2023",
    reference: "Masyfa, F. H., Tolle, H., Tibyani, T., & Hartono, P. (2023). Fibonacci level adjustment for optimizing player's performance and engagement. *International Journal of Serious Games*, *10*(2). https://doi.org/10.17083/ijsg.v10i2.586",
};

pub const MDP: Citation = Citation {
    directors: &["random", "greedy", "mdp", "mdp-adaptive", "mdp-flow"],
    short: "Biemer, 2023",
    reference: "Biemer, C. F. (2023). Dynamic difficulty adjustment via procedural level generation guided by a Markov decision process for platformers and roguelikes. *Proceedings of the AAAI Conference on Artificial Intelligence and Interactive Digital Entertainment*, *19*(1).",
};

pub const ANFIS: Citation = Citation {
    directors: &["anfis", "ann"],
    short: "Sutanto & Suharjito, 2014",
    reference: "Sutanto, K., & Suharjito. (2014). Dynamic difficulty adjustment in game based on type of player with ANFIS method. *Journal of Theoretical and Applied Information Technology*, *65*(1).",
};

pub const SURVEY: Citation = Citation {
    directors: &["hamlet", "metrics", "dynamic-scripting"],
    short: "Sepulveda et al., 2019",
    reference: "Sepulveda, G. K., Besoain, F., & Barriga, N. A. (2019). Exploring dynamic difficulty adjustment in videogames. In *2019 IEEE CHILEAN Conference on Electrical, Electronics Engineering, Information and Communication Technologies*. IEEE.",
};

pub const BALANCING: Citation = Citation {
    directors: &["state-machine", "genetic", "q-learning", "challenge-sensitive", "evaluator"],
    short: "Andrade et al., 2006",
    reference: "Andrade, G., Ramalho, G., Gomes, A. S., & Corruble, V. (2006). Dynamic game balancing: An evaluation of user satisfaction. *Proceedings of the AAAI Conference on Artificial Intelligence and Interactive Digital Entertainment*, *2*(1).",
};
