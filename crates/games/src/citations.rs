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

pub const PREFERENCE: Citation = Citation {
    directors: &["preference"],
    short: "Pedersen et al., 2009",
    reference: "Pedersen, C., Togelius, J., & Yannakakis, G. N. (2009). Modeling player experience in Super Mario Bros. In *2009 IEEE Symposium on Computational Intelligence and Games* (pp. 132–139). IEEE.",
};

pub const SEARCH: Citation = Citation {
    directors: &["uct", "uct-ann"],
    short: "Li et al., 2010",
    reference: "Li, X., He, S., Dong, Y., Liu, Q., Liu, X., Fu, Y., Shi, Z., & Huang, W. (2010). To create DDA by the approach of ANN from UCT-created data. In *2010 International Conference on Computer Application and System Modeling* (Vol. 8, pp. 475–478). IEEE.",
};

pub const SELF_ORGANISING: Citation = Citation {
    directors: &["self-organising"],
    short: "Ebrahimi & Akbarzadeh-T, 2014",
    reference: "Ebrahimi, A., & Akbarzadeh-T, M. (2014). Dynamic difficulty adjustment in games by using an interactive self-organizing architecture. In *2014 Iranian Conference on Intelligent Systems* (pp. 1–6). IEEE.",
};

pub const SIGNAL: Citation = Citation {
    directors: &["signal"],
    short: "Stein et al., 2018",
    reference: "Stein, A., Yotam, Y., Puzis, R., Shani, G., & Taieb-Maimon, M. (2018). EEG-triggered dynamic difficulty adjustment for multiplayer games. *Entertainment Computing*, *25*, 14–25.",
};
