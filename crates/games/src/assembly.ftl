reason-by-chance = The { $pieces } were picked by chance.
reason-greedy = These { $pieces } offer the most challenge and novelty.
reason-weighed = These { $pieces } best weigh challenge and novelty against your chance of failing.
reason-liked = You liked the last level.
reason-disliked = You disliked the last level.
reason-after-loss = After a loss, the hardest opening was set aside.
reason-after-losses = After { $count } losses in a row, more hard openings were set aside.
