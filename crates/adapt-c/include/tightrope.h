/* Adaptive difficulty for any game. Licensed under MIT or Apache-2.0. README.md has an example.
 *
 * Every text is UTF-8 and ends in a zero. One that you get belongs to its handle, and lasts until you
 * call the same function on that handle again, or free it. Use a handle on one thread at a time.
 *
 * A call that fails changes nothing, and gives a status above 0, NULL or -1. A NULL handle or text is
 * refused like any other bad value. No call aborts or unwinds, unless memory runs out. */
#ifndef TIGHTROPE_H
#define TIGHTROPE_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    TIGHTROPE_OK = 0,
    TIGHTROPE_BAD_VALUE = 1,
    TIGHTROPE_DAMAGED_SAVE = 2,
    TIGHTROPE_LATER_FORMAT = 3, /* A later release wrote the save. */
    TIGHTROPE_FAULT = 4         /* A fault in Tightrope. Free the handle, and load the last save. */
};

/* How this thread's latest call went, and a message that says the cure. The next call replaces both. */
int32_t tightrope_status(void);
const char *tightrope_error(void);

/* Picks one player's next level from how their rounds went. */
typedef struct Tightrope Tightrope;

/* The options are JSON, such as {"levels": 20} or {"pool": ["meadow", "cave"], "repeat": "until-won"}. */
Tightrope *tightrope_new(const char *options);
/* Carries on exactly where a save left off. */
Tightrope *tightrope_load(const char *save);
/* Carries on from a save under today's options, whose levels, target and limits may have changed. */
Tightrope *tightrope_resume(const char *save, const char *options);
void tightrope_free(Tightrope *director);

/* The level to play next, from 0. */
int32_t tightrope_level(Tightrope *director);
/* Its id, or NULL if the levels have none. */
const char *tightrope_id(Tightrope *director);
/* The level that has this id. */
int32_t tightrope_find(Tightrope *director, const char *id);
/* 1 once every level has been won, with "repeat": "until-won". */
int32_t tightrope_is_done(Tightrope *director);
/* Why that level, in plain words, and with the figures behind it as JSON. */
const char *tightrope_reason(Tightrope *director);
const char *tightrope_decision(Tightrope *director);
/* The player's chance of winning a level now. */
double tightrope_chance(Tightrope *director, int32_t level);
/* The options and all that has been learnt, as one line of JSON. */
const char *tightrope_save(Tightrope *director);

/* Learns how the round went, and picks the next level. The margin runs from -1 (lost at once) to 1
 * (won with ease). Give 0 if you have none. */
int32_t tightrope_report(Tightrope *director, int32_t won, double margin);
/* The same with more, such as {"won": true, "challenges": [true, false]}. */
int32_t tightrope_report_json(Tightrope *director, const char *report);
/* Decides the coming round again, on terms for that round only, such as {"target": 0.5, "min": 3}. */
int32_t tightrope_decide_again(Tightrope *director, const char *terms);
/* Serves this level in the coming round, as when the player picks it. */
int32_t tightrope_force(Tightrope *director, int32_t level);
/* Passes on the player's standing pick, to the director `chosen`. */
int32_t tightrope_choose(Tightrope *director, int32_t level);
/* While it is frozen, reports teach it nothing. A won level is still not repeated. */
int32_t tightrope_freeze(Tightrope *director, int32_t is_frozen);

/* Builds one player's levels from a graph that `tightrope forge` wrote. */
typedef struct TightropeWalker TightropeWalker;

/* The graph is its file's text. The options are JSON, such as {} or {"director": "mdp", "segments": 3}. */
TightropeWalker *tightrope_walker_new(const char *graph, const char *options);
TightropeWalker *tightrope_walker_load(const char *graph, const char *save);
void tightrope_walker_free(TightropeWalker *walker);

/* The next level's tiles, top row first, with a line feed between rows. */
const char *tightrope_walker_rows(TightropeWalker *walker);
/* The same as JSON, with its pieces. */
const char *tightrope_walker_level(TightropeWalker *walker);
/* Takes {"won": true}, or {"won": false, "progress": 0.4} with the share of the level crossed. */
int32_t tightrope_walker_report(TightropeWalker *walker, const char *report);
const char *tightrope_walker_save(TightropeWalker *walker);

#ifdef __cplusplus
}
#endif

#endif
