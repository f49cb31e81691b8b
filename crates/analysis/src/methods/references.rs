//! The works that a draft cites.

use std::collections::BTreeSet;

use tightrope_log::Citation;

const fn work(short: &'static str, reference: &'static str) -> Citation {
    Citation { directors: &[], short, reference }
}

pub const GAMES: Citation = work(
    "Games & Howell, 1976",
    "Games, P. A., & Howell, J. F. (1976). Pairwise multiple comparison procedures with unequal N's and/or variances: A Monte Carlo study. *Journal of Educational Statistics*, *1*(2), 113–125.",
);
pub const GREENHOUSE: Citation = work(
    "Greenhouse & Geisser, 1959",
    "Greenhouse, S. W., & Geisser, S. (1959). On methods in the analysis of profile data. *Psychometrika*, *24*(2), 95–112.",
);
pub const HOLM: Citation = work(
    "Holm, 1979",
    "Holm, S. (1979). A simple sequentially rejective multiple test procedure. *Scandinavian Journal of Statistics*, *6*(2), 65–70.",
);
pub const KAPLAN: Citation = work(
    "Kaplan & Meier, 1958",
    "Kaplan, E. L., & Meier, P. (1958). Nonparametric estimation from incomplete observations. *Journal of the American Statistical Association*, *53*(282), 457–481.",
);
pub const MANTEL: Citation = work(
    "Mantel, 1966",
    "Mantel, N. (1966). Evaluation of survival data and two new rank order statistics arising in its consideration. *Cancer Chemotherapy Reports*, *50*(3), 163–170.",
);
pub const WELCH: Citation = work(
    "Welch, 1951",
    "Welch, B. L. (1951). On the comparison of several mean values: An alternative approach. *Biometrika*, *38*(3/4), 330–336.",
);
pub const WILLIAMS: Citation = work(
    "Williams, 1949",
    "Williams, E. J. (1949). Experimental designs balanced for the estimation of residual effects of treatments. *Australian Journal of Scientific Research, Series A*, *2*(2), 149–168.",
);

/// Those behind the general directors.
pub const GENERAL: [Citation; 3] = [
    Citation {
        directors: &["engagement"],
        ..work(
            "Xue et al., 2017",
            "Xue, S., Wu, M., Kolen, J., Aghdaie, N., & Zaman, K. A. (2017). Dynamic difficulty adjustment for maximized engagement in digital games. In *Proceedings of the 26th International Conference on World Wide Web Companion* (pp. 465–471).",
        )
    },
    Citation {
        directors: &["elo"],
        ..work(
            "Elo, 1978",
            "Elo, A. E. (1978). *The rating of chessplayers, past and present*. Arco.",
        )
    },
    Citation {
        directors: &["staircase"],
        ..work(
            "Kaernbach, 1991",
            "Kaernbach, C. (1991). Simple adaptive testing with the weighted up-down method. *Perception & Psychophysics*, *49*(3), 227–229.",
        )
    },
];

#[derive(Default)]
pub struct References(BTreeSet<&'static str>);

impl References {
    /// What stands for it in a sentence.
    pub fn cite(&mut self, citation: &Citation) -> String {
        self.0.insert(citation.reference);
        format!("({})", citation.short)
    }

    pub fn entries(self) -> Vec<String> {
        let ours =
            format!("*Tightrope* (Version {}) \\[Computer software\\].", env!("CARGO_PKG_VERSION"));
        let mut entries = Vec::from_iter(self.0.into_iter().map(str::to_owned).chain([ours]));
        entries.sort_by(|a, b| a.trim_start_matches('*').cmp(b.trim_start_matches('*')));
        entries
    }
}
